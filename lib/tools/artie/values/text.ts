import { holding } from '../../../destinations/columns/holding';
import { textColumn } from '../../../destinations/columns/text';
import { codePageText } from '../../../destinations/sqlserver';
import { fromHex, parseBytea, toBase64 } from '../../../model/text/bytes';
import { type BaseType, baseName, type PgType, underlying } from '../../../model/types';
import { chain, rule, type Step } from '../../../rules/rule';
import { sampleOf } from '../../../sources/postgres/samples';
import { FILES } from '../evidence';
import { type Leg, REPLICATE_AS_TEXT } from '../leg';
import { isStaged } from '../targets';
import { overLong } from './long';

const NULL_TOKEN = '__artie_null_value';

/** Of values that no witness is known for, the rule is still reported where it holds. */
function witnessOf(type: PgType, ...texts: string[]): string[] {
  const inner = underlying(type);
  return [...texts.flatMap((text) => holding(type, text) ?? []), ...(inner.kind === 'enum' ? inner.labels : [])];
}

export function textStep(leg: Leg, type: PgType): Step {
  const { to, destination } = leg;
  return chain(
    overLong(leg, type),
    isStaged(to) &&
      rule({
        id: 'artie.null-token',
        title: 'Artie’s own word for NULL loads as NULL',
        verdict: 'lossy',
        reach: 'edge',
        message: `The text ${NULL_TOKEN} stands for NULL in the staging files, so it should load as NULL.`,
        witness: witnessOf(type, NULL_TOKEN),
        when: (value) => value === NULL_TOKEN,
        predicate: (column) => `concat(${column}) = '${NULL_TOKEN}'`,
        becomes: null,
        fix: { text: 'Keep that text out of the source.' },
        evidence: FILES.snowflake,
        unconfirmed: 'It is inferred from the options of the load.',
      }),
    (isStaged(to) || to === 'bigquery') &&
      rule({
        id: 'artie.backslash',
        title: 'Backslashes are sent doubled',
        verdict: 'unknown',
        reach: 'edge',
        message: `Each backslash is sent doubled, and whether ${destination.name} stores one or two is not known.`,
        witness: witnessOf(type, 'a\\b', '\\'),
        when: (value) => value.includes('\\'),
        predicate: (column) => `strpos(concat(${column}), chr(92)) > 0`,
        becomes: (value) => value.replaceAll('\\', '\\\\'),
        fix: { text: 'Replicate a row with a backslash and look at what is stored.' },
        evidence: to === 'bigquery' ? FILES.bigquery : FILES.staging,
        unconfirmed: 'The value shown is the one that is sent.',
      }),
    to === 'sqlserver' && codePageText(witnessOf(type, '東京')),
    textColumn(destination, type),
  );
}

export function base64Step(leg: Leg, type: BaseType): Step {
  const raw = leg.to === 'postgres' || leg.to === 'databricks';
  return chain(
    rule({
      id: 'artie.base64',
      title: 'Bytes become base64 text',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'The bytes arrive as base64 text.',
      witness: sampleOf(type),
      becomes: (value) => toBase64(parseBytea(value)),
      fix: raw
        ? { text: 'Have Artie write the bytes themselves.', setting: { name: 'writeRawBinaryValues', value: 'true' } }
        : { text: 'Decode it in a view in the destination.' },
      evidence: FILES.basic,
    }),
    overLong(leg, type),
  );
}

/** The bits are read as one number, so its leading zero bytes are not written. */
function packBits(bits: string): string {
  if (!bits.includes('1')) return '';
  const hex = BigInt(`0b${bits}`).toString(16);
  return toBase64(fromHex(hex.length % 2 ? `0${hex}` : hex).reverse());
}

export function bitsStep(type: BaseType): Step {
  const shared = { reach: 'ordinary', fix: REPLICATE_AS_TEXT, evidence: FILES.readerBits } as const;
  return chain(
    baseName(type) === 'varbit' &&
      rule({
        ...shared,
        id: 'artie.bits-length',
        title: 'A bit string loses its leading zeros',
        verdict: 'lossy',
        message: 'The bits are sent as a number without a length, so leading zeros are lost.',
        witness: '0101'.slice(0, type.length),
        when: (value) => value.startsWith('0'),
        predicate: (column) => `${column}::text LIKE '0%'`,
      }),
    rule({
      ...shared,
      id: 'artie.bits',
      title: 'Bits become base64 text',
      verdict: 'reshaped',
      message: 'The bits arrive as base64 text, lowest byte first.',
      witness: sampleOf(type),
      becomes: packBits,
    }),
  );
}

export const BIT_AS_BOOLEAN: Step = rule({
  id: 'artie.bit-as-boolean',
  title: 'A single bit becomes a boolean',
  verdict: 'reshaped',
  reach: 'ordinary',
  message: 'A bit(1) arrives as true or false.',
  witness: '1',
  becomes: (value) => String(value === '1'),
  fix: { text: 'Compare it with true and not with 1.' },
  evidence: FILES.readerBits,
});
