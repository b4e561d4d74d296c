import { randomValues } from '../../lab/random-values';
import { base } from '../../lib/model/types';
import { examplesOf } from '../../lib/sources/postgres/examples';
import { FAMILIES, MODEL_TYPES } from '../../lib/sources/postgres/families';
import { parseType } from '../../lib/sources/postgres/parse-type';

const domain = (name, of) => ({
  kind: 'domain',
  schema: 'public',
  name,
  base: parseType(of),
  notNull: false,
  checked: false,
});
export const DECLARED = [
  ...MODEL_TYPES,
  domain('price', 'numeric(12,2)'),
  domain('day', 'date'),
  domain('flag', 'bool'),
  domain('tags', 'text[]'),
  domain('document', 'jsonb'),
  { kind: 'enum', schema: 'public', name: 'sentiment', labels: ['good', 'bad'] },
  {
    kind: 'composite',
    schema: 'public',
    name: 'pair',
    fields: [
      { name: 'a', type: base('int4') },
      { name: 'b', type: base('date') },
    ],
  },
];

const BEYOND_THE_MATRIX = `numeric(20,0) numeric(38,37) numeric(39,0) numeric(40,22) numeric(76,39) numeric(76,76) numeric(78)
  numeric(100,50) numeric(5,-2) numeric(3,5) numeric(50,10)[] timestamp(0) timestamptz(3) time(0) time(3) timetz(0)
  interval(3) varchar(2) bpchar varbit(12) vector(3) geometry(LineStringZ,3857) geography(MultiPolygon) geometry(MultiCurve)
  timetz[] point[] box[] hstore[] tstzrange[] money[] bit(8)[] "char"[] geometry[] price price[] day flag tags document sentiment pair`;

/** The matrix's types, and declarations that it leaves out. */
export const TEST_TYPES = [...FAMILIES.flatMap(({ types }) => types), ...BEYOND_THE_MATRIX.split(/\s+/)].map((text) =>
  parseType(text, DECLARED),
);

/** Seeded texts to type into a column of the type, its examples included. Postgres may refuse some. */
export function generateValues(type, count = 40) {
  const generated = randomValues(type, count, 20_260);
  return [...new Set([...examplesOf(type).map((example) => example.text), ...generated])];
}
