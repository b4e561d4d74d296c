import { nullElementIntoClickHouse } from '../../destinations/clickhouse';
import { textColumn } from '../../destinations/columns/text';
import { fourDigitYears } from '../../destinations/columns/times';
import { dateField, EMBEDDED_JSON, floatField } from '../../destinations/elasticsearch';
import { isBare, plainPrinter } from '../../model/plain';
import type { Reading } from '../../model/reading';
import { cutToScale, largestDecimal, withinScale } from '../../model/text/decimal';
import { parseGeometry, toEwkt, toWkt } from '../../model/text/geometry';
import { parseHstore } from '../../model/text/hstore';
import type { ArrayType, BaseType } from '../../model/types';
import { eachElement, flatJson, type Join, nestedJson, whenNested, whenShifted } from '../../rules/arrays';
import { WHEN_SPECIAL, whenTooFine, whenTooLarge } from '../../rules/conditions';
import { assuming, type Condition, chain, nullRule, print, rule, type Step, UNKNOWN } from '../../rules/rule';
import { whenInvalid, whenSridOtherThan } from '../../rules/shapes';
import { sampleOf } from '../../sources/postgres/samples';
import { unlessChangedFirst } from '../silence';
import { fallbackSize } from './column-types';
import { PAGE } from './evidence';
import { CAST_IN_A_VIEW, type Leg, store } from './leg';
import { inVariant } from './values/arrays';
import { WHEN_NO_CHARACTER } from './values/char';
import { REPAIR_SHAPES } from './values/shapes';

// The value rules of the vendor's page. Where it names a type and no more, the value is taken to be sent unchanged.

export type PageLeg = Pick<Leg, 'to' | 'column' | 'destination'>;

const SILENT = 'The page does not say whether PeerDB changes such a value first.';

/** A kind of value on which the page is silent, and which cannot arrive unchanged. */
function unsaid(id: string, what: string, reach: 'ordinary' | 'edge', condition: Condition): Step {
  return rule({
    ...condition,
    id: `peerdb.page-silent-${id}`,
    title: 'The page does not say',
    verdict: 'unknown',
    reach,
    message: `The page does not say what becomes of ${what}.`,
    becomes: UNKNOWN,
    fix: { text: 'See what the source does.' },
    evidence: { ...PAGE, kind: 'assumption', label: 'PeerDB’s datatype matrix is silent on this' },
  });
}

function clickhouseDecimal(type: BaseType): Step {
  const size = fallbackSize('clickhouse');
  const tooLarge = whenTooLarge(type, size);
  const tooFine = whenTooFine(type, size.scale);
  const shared = {
    verdict: 'lossy',
    fix: { text: 'Declare a precision of at most 76 and a scale of at most 38, or replicate the column as text.' },
    evidence: PAGE,
  } as const;
  return chain(
    unsaid('nan', 'NaN and the infinities', 'edge', WHEN_SPECIAL),
    tooLarge &&
      rule({
        ...shared,
        ...tooLarge,
        id: 'peerdb.numeric-overflow',
        title: 'Large numbers become 0 or NULL',
        message: `A number beyond ±${largestDecimal(size.precision, size.scale)} arrives as 0, with a warning in the log.`,
        becomes: '0',
      }),
    tooFine &&
      rule({
        ...shared,
        ...tooFine,
        id: 'peerdb.numeric-fraction',
        title: 'Long fractions lose digits',
        message: `The fraction is cut to ${size.scale} digits, with a warning in the log.`,
        becomes: (value) => cutToScale(value, size.scale),
      }),
    tooFine && print((value) => withinScale(value, size.scale)),
  );
}

/** The page's examples start from the text as typed, and write a value that looks like a number as one. */
function hstoreAsJson(type: BaseType): Step {
  const typedPairs = (value: string, { typed }: Reading): Map<string, string | null> =>
    new Map(parseHstore(typed ?? value).map(({ key, value }) => [key, value]));
  const spell = (value: string | null): string =>
    value !== null && /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/.test(value) ? value : JSON.stringify(value);
  return chain(
    rule({
      id: 'peerdb.hstore-last-duplicate',
      title: 'The last of a repeated key wins',
      verdict: 'lossy',
      reach: 'edge',
      message:
        'By the page the last value typed for a key arrives, though Postgres has stored another and PeerDB never sees the rest.',
      witness: { text: '"a"=>"1"', typed: '"a"=>"1", "a"=>"2"' },
      when(value, reading) {
        const typed = typedPairs(value, reading);
        return parseHstore(value).some((pair) => typed.get(pair.key) !== pair.value);
      },
      fix: { text: 'Give each key once.' },
      evidence: PAGE,
    }),
    rule({
      id: 'peerdb.hstore-as-json',
      title: 'An hstore becomes JSON',
      verdict: 'reshaped',
      reach: 'ordinary',
      message: 'An hstore arrives as a JSON object, with values that look like numbers as numbers.',
      witness: sampleOf(type),
      becomes: (value, reading) =>
        `{${[...typedPairs(value, reading)].map(([key, text]) => `${JSON.stringify(key)}:${spell(text)}`).join(',')}}`,
      fix: CAST_IN_A_VIEW,
      evidence: PAGE,
    }),
  );
}

function shapes(leg: PageLeg, type: BaseType): Step {
  // The page names WKT for BigQuery and Snowflake only.
  const wkt = leg.to === 'bigquery' || leg.to === 'snowflake';
  const srid = whenSridOtherThan(type, [0]);
  return chain(
    rule({
      ...whenInvalid(type),
      id: 'peerdb.invalid-shape',
      title: 'Invalid shapes are cleared',
      verdict: 'lossy',
      reach: 'edge',
      message: 'An invalid shape, such as a line of one point, is written as NULL.',
      becomes: null,
      fix: REPAIR_SHAPES,
      evidence: PAGE,
    }),
    leg.to !== 'postgres' && unlessChangedFirst(store(leg, type), SILENT),
    leg.column === 'GEOMETRY' &&
      wkt &&
      srid &&
      rule({
        ...srid,
        id: 'peerdb.srid-not-in-wkt',
        title: 'WKT has no SRID',
        verdict: 'lossy',
        message: 'The shape is written as WKT, which has no SRID.',
        fix: { text: 'Keep the SRID in a column of its own.' },
        evidence: PAGE,
      }),
    print((value) => (wkt ? toWkt : toEwkt)(parseGeometry(value))),
  );
}

function elasticsearchField(leg: PageLeg, type: BaseType): Step {
  if (type.name === 'time') return unsaid('time', 'a time in a date field', 'ordinary', { witness: sampleOf(type) });
  if (leg.column === 'text') return textColumn(leg.destination, type);
  if (leg.column === 'object') return EMBEDDED_JSON;
  if (leg.column === 'float')
    return chain(unsaid('nan', 'NaN and the infinities', 'edge', WHEN_SPECIAL), floatField(type));
  if (leg.column !== 'date') return print(plainPrinter(type));
  return chain(fourDigitYears(leg.destination, type, 'unknown'), dateField(type));
}

export function pageScalarStep(leg: PageLeg, type: BaseType): Step {
  const { to, column } = leg;
  const { name } = type;
  if (name === 'geometry' || name === 'geography') return shapes(leg, type);
  if (name === 'hstore' && (to === 'bigquery' || to === 'snowflake')) return hstoreAsJson(type);
  if (column === 'Decimal(76, 38)') return clickhouseDecimal(type);
  if (/^(?:var)?bit$/.test(name) && /^(?:BYTES|BINARY)$/.test(column)) {
    return unsaid('bits', 'a bit string in a column of bytes', 'ordinary', { witness: sampleOf(type) });
  }
  if (name === 'char') return unsaid('byte', 'a "char" that is zero or above 127', 'edge', WHEN_NO_CHARACTER);
  if (name === 'bytea' && to === 'clickhouse') return print(plainPrinter(type));
  if (name === 'bytea' && to === 'elasticsearch')
    return unsaid('bytes', 'bytes in a text field', 'ordinary', { witness: sampleOf(type) });
  const stored = unlessChangedFirst(to === 'elasticsearch' ? elasticsearchField(leg, type) : store(leg, type), SILENT);
  // Whether a long fraction is cut or rounded depends on who shortens it.
  return name === 'numeric' ? assuming(stored, SILENT, ({ verdict }) => verdict === 'lossy') : stored;
}

/** `leg.column` is the elements' type. */
export function pageArrayStep(leg: PageLeg, type: ArrayType, element: BaseType): Step {
  const { to } = leg;
  const bare = isBare(element);
  if (to === 'postgres') return print(plainPrinter(type));
  if (to === 'snowflake')
    return chain(
      unsaid('bounds', 'subscripts that do not start at 1', 'edge', whenShifted(type)),
      inVariant(type, leg.destination.evidence),
      eachElement(type, print(plainPrinter(element)), nestedJson(bare)),
    );
  const removed = nullRule({
    id: 'peerdb.null-element-removed',
    title: 'NULL elements are removed',
    verdict: 'lossy',
    reach: 'edge',
    message: 'A NULL element is removed, so those after it move up.',
    becomes: null,
    fix: { text: 'Keep NULLs out of the arrays.' },
    evidence: PAGE,
  });
  const nulls = to === 'bigquery' ? removed : nullElementIntoClickHouse(leg.column, element);
  const flat = flatJson(bare);
  const join: Join = (elements, source) =>
    flat(
      elements.filter((item) => item !== null),
      source,
    );
  return chain(
    unsaid('nested', 'an array of several dimensions', 'edge', whenNested(type)),
    unsaid('bounds', 'subscripts that do not start at 1', 'edge', whenShifted(type)),
    eachElement(type, chain(pageScalarStep(leg, element), nulls), join),
  );
}
