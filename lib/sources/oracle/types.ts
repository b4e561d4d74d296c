import { InputError } from '../../errors';
import { checkDeclaration } from '../../limits';
import { nearest } from '../../suggest';

export interface OracleType {
  /** Without its figures: `TIMESTAMP WITH TIME ZONE`. `OBJECT` is any type that a schema declares. */
  readonly name: string;
  /** The canonical spelling, which parses to the same type. */
  readonly text: string;
  /** A length, the digits of a number, the bits of a FLOAT, or the digits of an interval's first field. */
  readonly size?: number;
  /** The decimal places of a number or of a second. */
  readonly scale?: number;
  /** The length counts characters and not bytes. */
  readonly characters?: boolean;
}

const SYNONYMS: ReadonlyMap<string, string> = new Map([
  ['CHARACTER', 'CHAR'],
  ['CHAR VARYING', 'VARCHAR'],
  ['CHARACTER VARYING', 'VARCHAR'],
  ['NATIONAL CHAR', 'NCHAR'],
  ['NATIONAL CHARACTER', 'NCHAR'],
  ['NCHAR VARYING', 'NVARCHAR2'],
  ['NATIONAL CHAR VARYING', 'NVARCHAR2'],
  ['NATIONAL CHARACTER VARYING', 'NVARCHAR2'],
  ['LONG VARCHAR', 'LONG'],
  ['NUMERIC', 'DECIMAL'],
  ['BOOL', 'BOOLEAN'],
]);

const MAX_LENGTH: ReadonlyMap<string, number> = new Map([
  ['CHAR', 2000],
  ['NCHAR', 2000],
  ['VARCHAR', 32767],
  ['VARCHAR2', 32767],
  ['NVARCHAR', 32767],
  ['NVARCHAR2', 32767],
  ['STRING', 32767],
  ['RAW', 32767],
  ['UROWID', 4000],
]);

const UNSIZED =
  `DATE,LONG,LONG RAW,CLOB,NCLOB,BLOB,BFILE,ROWID,DOUBLE PRECISION,REAL,INT,INTEGER,SMALLINT,BINARY_INTEGER,\
PLS_INTEGER,BINARY_FLOAT,BINARY_DOUBLE,BOOLEAN,XMLTYPE,INTERVAL,SDO_GEOMETRY,ANYDATA,URITYPE,VIRTUAL`.split(',');
const DECIMALS = ['NUMBER', 'DEC', 'DECIMAL'];
/** What these have in or after their brackets changes no answer. */
const OPAQUE = /^(VARRAY|VECTOR|JSON)(?:\(.*)?$/;
const NAMES = [...MAX_LENGTH.keys(), ...UNSIZED, ...DECIMALS, 'FLOAT', 'TIMESTAMP', 'VARRAY', 'VECTOR', 'JSON'];

const DIGITS = String.raw`(?:\((\d+)\))?`;
const TIMESTAMP = new RegExp(`^TIMESTAMP${DIGITS} ?(WITH (?:LOCAL )?TIME ZONE)?$`);
const YEAR_TO_MONTH = new RegExp(`^INTERVAL YEAR${DIGITS} ?TO MONTH$`);
const DAY_TO_SECOND = new RegExp(`^INTERVAL DAY${DIGITS} ?TO SECOND${DIGITS}$`);
const SIZED = /^([A-Z][A-Z\d_ ]*)(?:\((\d+|\*)(?:,([+-]?\d+)| (BYTE|CHAR))?\))?$/;
const SYSTEM_SCHEMA = /^"?(?:SYS|MDSYS|PUBLIC)"?\."?(\w+)"?$/;
const IDENTIFIER = String.raw`(?:"[^"]+"|\p{L}[\p{L}\p{N}_$#]*)`;
const OBJECT = new RegExp(String.raw`^(?:${IDENTIFIER}\.${IDENTIFIER}|"[^"]+")$`, 'u');

function within(figure: string | undefined, low: number, high: number, what: string): number | undefined {
  if (figure === undefined) return undefined;
  if (Number(figure) >= low && Number(figure) <= high) return Number(figure);
  throw new InputError(`In Oracle, ${what} must be from ${low} to ${high}.`);
}

function parseTemporal(text: string): OracleType | undefined {
  const digits = (figure: string | undefined, usual: number): number =>
    within(figure, 0, 9, 'the precision of a timestamp or interval') ?? usual;
  const stamp = TIMESTAMP.exec(text);
  if (stamp) {
    const [scale, zone] = [digits(stamp[1], 6), stamp[2] ? ` ${stamp[2]}` : ''];
    return { name: `TIMESTAMP${zone}`, text: `TIMESTAMP(${scale})${zone}`, scale };
  }
  const interval = YEAR_TO_MONTH.exec(text) ?? DAY_TO_SECOND.exec(text);
  if (!interval) return undefined;
  const [size, scale] = [digits(interval[1], 2), digits(interval[2], 6)];
  return text.endsWith('MONTH')
    ? { name: 'INTERVAL YEAR TO MONTH', text: `INTERVAL YEAR(${size}) TO MONTH`, size }
    : { name: 'INTERVAL DAY TO SECOND', text: `INTERVAL DAY(${size}) TO SECOND(${scale})`, size, scale };
}

function parseDecimal(name: string, digits?: string, places?: string): OracleType {
  if (digits === undefined || (digits === '*' && places === undefined)) {
    // Only a bare NUMBER floats; the ANSI names have no decimal places by default.
    return name === 'NUMBER' ? { name, text: name } : { name, text: name, size: 38, scale: 0 };
  }
  const size = digits === '*' ? 38 : within(digits, 1, 38, 'the precision of a number');
  const scale = within(places, -84, 127, 'the scale of a number') ?? 0;
  const figures = digits === '*' ? `*,${scale}` : scale ? `${size},${scale}` : size;
  return { name, text: `${name}(${figures})`, size, scale };
}

function parseSized(text: string): OracleType | undefined {
  const [, written = '', first, second, unit] = SIZED.exec(text) ?? [];
  const name = SYNONYMS.get(written) ?? written;
  if (DECIMALS.includes(name) && !unit) return parseDecimal(name, first, second);
  if (second !== undefined || first === '*') return undefined;
  if (name === 'FLOAT' && !unit) {
    const size = within(first, 1, 126, 'the precision of a FLOAT') ?? 126;
    return { name, text: size === 126 ? name : `${name}(${size})`, size };
  }
  const longest = MAX_LENGTH.get(name);
  if (longest === undefined) return first === undefined && UNSIZED.includes(name) ? { name, text: name } : undefined;
  const size = within(first, 1, longest, `the length of a ${name}`) ?? (/^N?CHAR$/.test(name) ? 1 : undefined);
  const suffix = unit === 'CHAR' && !name.startsWith('N') ? ' CHAR' : '';
  return { name, text: size ? `${name}(${size}${suffix})` : name, size, characters: !!suffix || name.startsWith('N') };
}

export function isOracleTypeName(word: string): boolean {
  return NAMES.includes(SYNONYMS.get(word) ?? word);
}

/** Any spelling of an Oracle type. A quoted or qualified name that is not Oracle's own is an object type. */
export function parseOracleType(declaration: string): OracleType {
  checkDeclaration(declaration);
  const spaced = declaration.trim().replace(/\s+/g, ' ');
  const tight = spaced.toUpperCase().replace(/ ?([(,.]) ?| (\))/g, '$1$2');
  const text = SYSTEM_SCHEMA.exec(tight)?.[1] ?? tight.replace(/^"(\w+)"$/, '$1');
  const opaque = OPAQUE.exec(text)?.[1];
  const type = opaque ? { name: opaque, text: opaque } : (parseTemporal(text) ?? parseSized(text));
  if (type) return type;
  if (OBJECT.test(spaced)) return { name: 'OBJECT', text: spaced };
  const word = /^\w*/.exec(text)?.[0] ?? '';
  const near = isOracleTypeName(word) ? undefined : nearest(word, NAMES);
  const hint = near
    ? `Did you mean ${near}?`
    : 'Write it as in CREATE TABLE, such as NUMBER(10,2) or VARCHAR2(20 CHAR).';
  throw new InputError(`"${spaced}" is not an Oracle type. ${hint}`);
}
