import { javaHash } from '../../encodings/java-text';

const SNOWFLAKE_RESERVED = /^(?:CONSTRAINT|CURRENT_(?:DATE|TIME|TIMESTAMP|USER)|LOCALTIME(?:STAMP)?)$/;

/** Only ASCII letters, digits and underscores, and no digit at the start. */
function cleaned(name: string): string {
  return name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/\s+/g, '_')
    .replace(/\W/gu, '_')
    .replace(/^(?=\d)/, '_');
}

/** A name over the limit keeps its start and gains the end of its hash. */
function shortened(name: string, limit: number, hash: (code: number) => string): string {
  return name.length > limit ? `${name.slice(0, limit - 9)}_${hash(javaHash(name)).slice(-8)}` : name;
}

export function destinationName(name: string, to: string): string {
  if (to === 'snowflake') {
    const upper = (name.includes('${') ? name.replace(/[${}]/g, '_') : name).toUpperCase();
    return SNOWFLAKE_RESERVED.test(upper) ? `_${upper}` : upper;
  }
  if (to === 'postgres') return shortened(cleaned(name), 63, String);
  if (to === 'redshift') return shortened(cleaned(name).toLowerCase(), 127, (code) => (code >>> 0).toString(16));
  return cleaned(name);
}

/** Names the columns of one table in turn. A name that is taken gains _1, _2 and so on. */
export function columnNamer(to: string): (name: string) => string {
  const taken = new Set<string>();
  const keyOf = (name: string): string => (to === 'bigquery' ? name.toLowerCase() : name);
  return (name) => {
    let candidate = destinationName(name, to);
    for (let number = 1; taken.has(keyOf(candidate)); number++) candidate = destinationName(`${name}_${number}`, to);
    taken.add(keyOf(candidate));
    return candidate;
  };
}
