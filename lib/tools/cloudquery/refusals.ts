import { destinationOf } from '../../destinations/registry';
import type { Cause } from '../../rules/cause';
import { type ArrowType, findType, isNested } from '../../sources/arrow/types';
import { type Database, TYPE_FILES } from './evidence';

type Test = (type: ArrowType) => boolean;

/** The first type that passes the test among those that get a column or a field, and are not just part of a text. */
function findColumn(type: ArrowType, test: Test, mapIsJson = true): ArrowType | undefined {
  if (test(type)) return type;
  if (!isNested(type) || type.kind === 'union' || (type.kind === 'map' && mapIsJson)) return undefined;
  for (const part of type.parts) {
    const found = findColumn(part.type, test, mapIsJson);
    if (found) return found;
  }
  return undefined;
}

const CLICKHOUSE_REFUSALS: readonly (readonly [Test, message: string])[] = [
  [
    (type) => type.kind === 'decimal' && (type.scale < 0 || type.scale > type.precision),
    'The ClickHouse plugin refuses a decimal whose scale is negative or above its precision.',
  ],
  [
    (type) => type.kind === 'timestamp' && /^[+-]/.test(type.zone ?? ''),
    'The zone becomes part of the column’s type, and ClickHouse takes a named zone there but no offset.',
  ],
  [
    (type) => type.kind === 'binary' && (type.size ?? 0) > 256,
    'ClickHouse refuses a FixedString of over 256 bytes unless allow_suspicious_fixed_string_types is on.',
  ],
];

const isListOfLists = (type: ArrowType): boolean => type.kind === 'list' && type.parts[0]?.type.kind === 'list';

/** Why the destination gets no column for a type, or why its column is not known. */
export function refusalOf(to: Database, type: ArrowType): Cause | undefined {
  const shared = {
    reach: 'ordinary',
    fix: { text: 'Give the column the type String or JSON before it reaches the destination.' },
    evidence: TYPE_FILES[to],
  } as const;
  const refused = (message: string): Cause => ({
    ...shared,
    id: 'cloudquery.unsupported-type',
    title: 'The type is refused',
    verdict: 'fails',
    message,
  });
  const unknown = (message: string): Cause => ({
    ...shared,
    id: 'cloudquery.unsettled-nesting',
    title: 'This nesting is not settled',
    verdict: 'unknown',
    message: `${message} in ${destinationOf(to).name}, and what the plugin does then is not known.`,
  });
  if (to === 'clickhouse') {
    const [, message] = CLICKHOUSE_REFUSALS.find(([test]) => findColumn(type, test, false)) ?? [];
    return message ? refused(message) : undefined;
  }
  if (to !== 'bigquery') return undefined;
  const crash = findColumn(type, ({ name, kind }) => name === 'FixedSizeBinary' || /union|encoded|null/.test(kind));
  if (crash) return refused(`The BigQuery plugin has no type for ${crash.name}, and crashes on it.`);
  if (findColumn(type, (each) => each.kind === 'struct' && !each.parts.length))
    return unknown('A struct needs a field');
  return findColumn(type, isListOfLists) && unknown('An array cannot hold an array');
}

/** What the destination's column holds is inferred for these. */
export function doubtIn(to: Database, type: ArrowType): string | undefined {
  if (findType(type, ({ name }) => /ListView|RunEnd|Decimal(?:32|64)/.test(name)))
    return 'The column is that of the type’s nearest relative; the plugin was not read for this newer type.';
  if (to !== 'postgres') return undefined;
  if (type.kind === 'map')
    return 'The plugin may send a map as an array of its entries’ strings, not as its own string.';
  return isListOfLists(type) ? 'That the plugin sends lists of lists as one array is inferred.' : undefined;
}
