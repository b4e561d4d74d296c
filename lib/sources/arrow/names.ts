import { InputError } from '../../errors';
import { nearest } from '../../suggest';
import type { ArrowType } from './types';

export interface Named {
  readonly name: string;
  readonly kind: ArrowType['kind'];
  /** The parameters that it takes when none are given. */
  readonly usual?: string;
}

const ROWS: readonly (readonly [kind: ArrowType['kind'], names: string, usual?: string])[] = [
  ['null', 'Null'],
  ['boolean', 'Boolean'],
  ['int', 'Int8 Int16 Int32 Int64 Uint8 Uint16 Uint32 Uint64'],
  ['float', 'Float16 Float32 Float64'],
  ['decimal', 'Decimal128', '38'],
  ['decimal', 'Decimal256', '76'],
  ['decimal', 'Decimal32', '9'],
  ['decimal', 'Decimal64', '18'],
  ['string', 'String LargeString StringView'],
  ['binary', 'Binary LargeBinary BinaryView'],
  ['binary', 'FixedSizeBinary', '1'],
  ['date', 'Date32 Date64'],
  ['time', 'Time32', 'ms'],
  ['time', 'Time64', 'us'],
  ['timestamp', 'Timestamp', 'us'],
  ['duration', 'Duration', 'ms'],
  ['interval', 'MonthInterval DayTimeInterval MonthDayNanoInterval'],
  ['list', 'List LargeList ListView LargeListView', 'Int32'],
  ['list', 'FixedSizeList', 'Int32, 3'],
  ['struct', 'Struct', 'key: List(String)'],
  ['map', 'Map', 'String, Int32'],
  ['union', 'SparseUnion DenseUnion', 'a: Int32, b: String'],
  ['encoded', 'Dictionary RunEndEncoded', 'String'],
  ['uuid', 'UUID'],
  ['mac', 'MAC'],
  ['inet', 'Inet'],
  ['json', 'JSON'],
];

const ALIASES = `bool=Boolean halffloat=Float16 float=Float32 double=Float64 decimal=Decimal128 utf8=String
  largeutf8=LargeString utf8view=StringView macaddress=MAC macaddr=MAC union=DenseUnion`;

const NAMED = ROWS.flatMap(([kind, names, usual]) => names.split(' ').map((name): Named => ({ name, kind, usual })));
const keyOf = (word: string): string => word.toLowerCase().replace(/[\s_]/g, '');
const BY_KEY = new Map(NAMED.map((named) => [keyOf(named.name), named]));
const BY_ALIAS = new Map(ALIASES.split(/\s+/).map((pair) => [pair.split('=')[0], keyOf(pair.split('=')[1] ?? '')]));

/** The type that a word names, in any letter case and as the Arrow libraries spell it too. */
export function namedType(word: string): Named {
  const key = keyOf(word);
  const named = BY_KEY.get(BY_ALIAS.get(key) ?? key);
  if (named) return named;
  const names = NAMED.map(({ name }) => name);
  const near = key.length > 2 ? names.find((name) => keyOf(name).startsWith(key)) : undefined;
  const meant = near ?? nearest(word, names);
  throw new InputError(`Arrow has no type "${word.slice(0, 60)}".${meant ? ` Did you mean "${meant}"?` : ''}`);
}
