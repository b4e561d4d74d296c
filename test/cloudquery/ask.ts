import { makeRoute } from '../../lib/answers/routes';
import { answerType } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { familiesOf, parseSourceType, sourceOf } from '../../lib/sources/registry';

export const arrow = sourceOf('arrow');

const routeOf = (from, to) => makeRoute({ tool: 'cloudquery', from, to });
const byBasis = (result) => ({
  ...result,
  source: result.answers.find(({ basis }) => basis === 'implemented'),
  page: result.answers.find(({ basis }) => basis === 'documented'),
});

export function typeOn(from, to, declaration, column, declared) {
  return byBasis(answerType(routeOf(from, to), parseSourceType(from, declaration, declared), column));
}

export function arrowValue(declaration, typed, to) {
  const type = arrow.parseType(declaration);
  return byBasis(answerValue(routeOf('arrow', to), type, arrow.readValue(type, typed)));
}

/** `text` is as Postgres prints it. */
export function postgresValue(declaration, text, to, declared) {
  return byBasis(answerValue(routeOf('postgres', to), parseSourceType('postgres', declaration, declared), { text }));
}

export const ids = ({ findings }) => findings.map(({ id }) => id);

/** Rows of cells that a bar separates. */
export const table = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()));

const MATRIX = familiesOf('arrow').flatMap(({ types }) => types);

const BEYOND = `Decimal128(5,-2); Decimal128(3,5); Decimal256(76,50); Timestamp(ms, +05:30); Timestamp(ns); Duration(ns);
  FixedSizeBinary(300); Map(Float64, Date32); Map(Date32, List(JSON)); Map(UUID, Struct(a: Int8)); Struct();
  Struct("a b": Int32 not null, "<": Struct(c: Map(Int8, Inet), d: Time64(ns))); List(Struct(a: Date32, b: Date32));
  FixedSizeList(Float32 not null, 2); DenseUnion(a: List(Date32) = 5, b: Float64 = 7); Dictionary(Int8, Date32)`;

/** The matrix's Arrow types, a list of each, and declarations that it leaves out. */
export const ARROW_TYPES = [...new Set([...MATRIX, ...MATRIX.map((type) => `List(${type})`), ...BEYOND.split(/;\s+/)])];
