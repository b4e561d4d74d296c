import { baseName, type PgType } from '../../model/types';
import { arrowExamples } from '../../sources/arrow/examples';
import { readArrowValue } from '../../sources/arrow/read-value';
import { type ArrowType, findType } from '../../sources/arrow/types';
import { sampleOf } from '../../sources/postgres/samples';

/** What its docs give for each type that they list. Keys are type names, else kinds. */
const CELLS = new Map([
  ['binary', 'base64 StdEncoding'],
  ['boolean', 'strconv.FormatBool output'],
  ['decimal', 'GetOneForMarshal.(string)'],
  ['list', 'string(GetOneForMarshal.(json.RawMessage))'],
  ['MonthInterval', 'int32 as string'],
  ['interval', 'JSON'],
  ['struct', 'JSON'],
  ['string', 'As is'],
  ['int', 'strconv.FormatInt'],
  ...[8, 16, 32, 64].map((bits) => [`Uint${bits}`, 'strconv.FormatUint'] as const),
  ['Float16', 'GetOneForMarshal.(string)'],
  ['float', 'strconv.FormatFloat'],
  ['timestamp', 'YYYY-MM-DD HH:mm:ss.SSSSSSSSS, no timezone info'],
  ['Time32', 'HH:mm:ss or HH:mm:ss.SSS, depending on precision'],
  ['Time64', 'HH:mm:ss.SSSSSS or HH:mm:ss.SSSSSSSSS, depending on precision'],
  ['date', 'YYYY-MM-DD'],
  ['duration', 'Numeric amount and time unit, concatenated'],
  ['union', 'GetOneForMarshal.(string)'],
  ['uuid', 'Formatted UUID'],
  ['mac', 'Formatted MAC Address'],
  ['inet', 'As is'],
  ['json', 'As is'],
]);

export function documentedForm({ name, kind }: ArrowType): string | undefined {
  return /View$|^LargeList$|^Decimal(?:32|64)$/.test(name) ? undefined : (CELLS.get(name) ?? CELLS.get(kind));
}

/** The first type, this one or one inside it, that its docs leave out. */
export function unlisted(type: ArrowType): ArrowType | undefined {
  return findType(type, (each) => documentedForm(each) === undefined);
}

const READINGS: readonly (readonly [test: RegExp, note: string])[] = [
  [/^(?:Float|Decimal)/, 'Its docs show plain digits, and mention no exponent and no trimming of zeros.'],
  [/^Timestamp/, 'Its docs show no zone, so the time is taken to be that of UTC.'],
  [/List|Struct|(?:Time|Nano)Interval/, 'The spaces are those of the example in its docs.'],
  [/Union/, 'Its docs give no example of a union; their rule is read as the member’s own string.'],
];

/** How we read its docs, where they leave room. */
export function docsNotes(type: ArrowType): string[] {
  return READINGS.filter(([test]) => findType(type, ({ name }) => test.test(name))).map(([, note]) => note);
}

/** The values on which its docs and its code are compared. */
export function documentedValues(arrow: ArrowType, source?: PgType): string[] {
  if (source) return [sampleOf(source), ...(baseName(source)?.startsWith('float') ? ['1000000'] : [])];
  const examples = arrowExamples(arrow).slice(0, 2);
  return examples.flatMap(({ text }) => readArrowValue(arrow, text).text ?? []);
}
