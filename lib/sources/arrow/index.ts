import type { ForeignType } from '../../model/types';
import type { Source } from '../source';
import { arrowExamples } from './examples';
import { fittedArrowType } from './fit-type';
import { parseArrowType } from './parse-type';
import { readArrowValue } from './read-value';
import { toTwin } from './twin';
import { foreignType } from './types';

const FAMILIES = {
  Integers: 'Int8; Int16; Int32; Int64; Uint8; Uint16; Uint32; Uint64',
  'Floats and decimals': `Float16; Float32; Float64; Decimal32(9,2); Decimal64(18,6); Decimal128(10,2); Decimal128(38,20);
    Decimal256(76,10)`,
  'Text, bytes and booleans': `String; LargeString; StringView; Binary; LargeBinary; BinaryView; FixedSizeBinary(4); Boolean;
    Null`,
  'Dates and times': `Date32; Date64; Time32(s); Time32(ms); Time64(us); Time64(ns); Timestamp(s); Timestamp(us);
    Timestamp(us, UTC); Timestamp(ns, UTC); Timestamp(us, America/New_York)`,
  'Durations and intervals': 'Duration(ms); MonthInterval; DayTimeInterval; MonthDayNanoInterval',
  Nested: `List(Int32); List(String); List(List(Int32)); LargeList(Int32); ListView(Int32); FixedSizeList(Int32, 3);
    Struct(a: Int32, b: List(String)); Map(String, Int32); SparseUnion(a: Int32, b: String); DenseUnion(a: Int32, b: String)`,
  Encoded: 'Dictionary(Int32, String); RunEndEncoded(Int32, String)',
  'CloudQuery’s extensions': 'UUID; MAC; Inet; JSON',
};

export const arrow: Source<ForeignType> = {
  id: 'arrow',
  name: 'Arrow',
  features: [],
  parseType: (declaration) => foreignType(parseArrowType(declaration)),
  readValue: ({ text }, typed) => readArrowValue(parseArrowType(text), typed),
  readableValue(foreign, text) {
    const type = parseArrowType(foreign.text);
    return type.kind === 'date' || type.kind === 'time' || type.kind === 'timestamp' ? toTwin(type, text) : undefined;
  },
  fitType: fittedArrowType,
  examples: ({ text }) => arrowExamples(parseArrowType(text)),
  families: Object.entries(FAMILIES).map(([name, types]) => ({ name, types: types.split(/;\s+/) })),
};
