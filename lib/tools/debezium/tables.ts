import { converterString } from '../../destinations/kafka';
import type { Table } from '../../model/catalog';
import { genericType } from '../../model/types';
import { JSONS, matchesType, TEXTS } from '../../rules/type-pattern';
import { quoteIdent } from '../../sources/postgres/quote';
import { toastableColumns } from '../../sources/postgres/storage';
import { PLAIN_ROWS } from '../current-rows';
import { defineColumns } from '../definitions';
import { replicationKey } from '../keys';
import { checkTable, type TableCheck } from '../table-checks';
import { type StatedFinding, tableFindings } from '../table-findings';
import type { Settings, StoredRows, TablePlan, TableRequest } from '../tool';
import { CONNECTOR, SINK } from './evidence';
import { FIELD_NAMES, JDBC, PLACEHOLDER, QUOTE_NAMES, setting, VIA_ROOT } from './settings';

/** The columns of a message's key: the primary key, or else a unique index. */
function messageKey(table: Table): readonly string[] {
  return [table.primaryKey, replicationKey(table), table.uniqueKeys[0]?.columns].find((key) => key?.length) ?? [];
}

function escapedUnit(unit: string): string {
  const hex = unit.charCodeAt(0).toString(16);
  return `_u${hex.length < 3 ? '00' : ''}${hex}`;
}

function fieldName(name: string, settings: Settings): string {
  if (settings[FIELD_NAMES] === 'avro') return name.replace(/\W/g, '_').replace(/^\d/, '_$&');
  return settings[FIELD_NAMES] === 'avro_unicode' ? name.replace(/^\d|[^A-Za-z\d]/g, escapedUnit) : name;
}

const NO_IDENTITY: StatedFinding = {
  title: 'Without a key, Postgres refuses updates and deletes',
  message:
    'The connector publishes the table. Since it has no key or replica identity, Postgres then refuses its updates and deletes.',
  evidence: CONNECTOR,
};

const NO_MESSAGE_KEY: StatedFinding = {
  id: 'debezium.no-message-key',
  title: 'Without a key, the sink stops',
  message: 'The sink matches rows by the key of each message, and stops at a message that has none.',
  evidence: SINK,
};

function withoutKey({ whole, to, cdc }: TableRequest): StatedFinding | false {
  if (to === 'postgres' && !messageKey(whole).length) return NO_MESSAGE_KEY;
  return cdc && whole.replicaIdentity.kind === 'default' && NO_IDENTITY;
}

/** For any other type, an unchanged large value becomes null. */
const PLACEHOLDER_TYPES = `${TEXTS} ${JSONS} citext xml tsvector bytea hstore text[] varchar[] bpchar[] json[] jsonb[] bytea[] int4[] int8[] date[] uuid[]`;

/** The columns that refuse what stands for an unchanged large value: null in a NOT NULL one, or the placeholder as JSON. */
function refusingPlaceholder({ table, whole, to }: TableRequest): string[] {
  if (whole.replicaIdentity.kind === 'full') return [];
  const large = new Set(toastableColumns(whole.columns).flatMap(({ name, fillsRow }) => (fillsRow ? name : [])));
  return table.columns.flatMap(({ name, type, notNull, generated }) => {
    if (!large.has(name) || generated) return [];
    const isNull = !matchesType(PLACEHOLDER_TYPES, genericType(type));
    const isBadJson = to === 'postgres' && matchesType(`${JSONS} json[] jsonb[]`, genericType(type));
    return (isNull && notNull) || isBadJson ? name : [];
  });
}

function clashingByCase({ whole }: TableRequest): string[] {
  const names = whole.columns.map(({ name }) => name);
  const uses = new Map<string, number>();
  for (const name of names) uses.set(name.toLowerCase(), (uses.get(name.toLowerCase()) ?? 0) + 1);
  return names.filter((name) => uses.get(name.toLowerCase()) !== 1);
}

const CHECKS: readonly TableCheck[] = [
  {
    id: 'names-differ-by-case',
    title: 'Names that differ only by case stop the connector',
    message: 'The connector stops at a table with two columns whose names differ only by letter case.',
    finds: clashingByCase,
    fix: { text: 'Rename one of the columns, or leave the table out.' },
    at: CONNECTOR,
  },
  {
    id: 'unquoted-name',
    to: JDBC,
    settings: { [QUOTE_NAMES]: 'false' },
    title: 'Names that need quotes stop the sink',
    message:
      'The sink does not quote names, so one that is a reserved word or has a character such as a space breaks its SQL.',
    finds({ table, settings }) {
      const odd = table.columns.map(({ name }) => name).filter((name) => needsQuotes(fieldName(name, settings)));
      return odd.length ? odd : needsQuotes(table.name);
    },
    fix: setting(QUOTE_NAMES, 'true'),
    at: SINK,
  },
  {
    id: 'partition-topics',
    settings: { [VIA_ROOT]: 'false' },
    phase: 'cdc',
    title: 'Changes arrive under each partition’s name',
    verdict: 'lossy',
    message:
      'Changes are sent under the names of the partitions, so none arrives under this table’s name. If the table and its partitions are both captured, the snapshot sends each row twice.',
    finds: ({ whole }) => Boolean(whole.partitionKey),
    fix: {
      ...setting(VIA_ROOT, 'true'),
      text: `Set ${VIA_ROOT}=true before the connector creates its publication, and capture only the parent.`,
    },
    at: CONNECTOR,
  },
  {
    id: 'unchanged-toast-stops',
    phase: 'cdc',
    title: 'Updates of rows with large unchanged values stop the pipeline (TOAST)',
    reach: 'edge',
    message:
      'Postgres does not send a value of over about 2 kB that an update leaves unchanged. This column cannot take what the connector sends in its place, so the pipeline stops.',
    finds: refusingPlaceholder,
    aboutLargeValues: true,
    fix: { text: 'Set REPLICA IDENTITY FULL on the tables that hold such values.' },
    needs: ['full-identity'],
    at: CONNECTOR,
  },
];

/** Letter case alone needs none: Postgres folds it. */
function needsQuotes(name: string): boolean {
  const folded = name.toLowerCase().replace(/[^\0-\x7f]|(?<=.)\$/g, 'x');
  return quoteIdent(folded) !== folded;
}

const MESSAGES: StoredRows = { updates: { newest: [] }, deletes: { column: 'op', when: ['d'] }, raw: 'after' };

export function tablePlan(request: TableRequest): TablePlan {
  const { table, whole, to, settings } = request;
  const placeholder = settings[PLACEHOLDER] ?? '';
  // A column that the connector leaves out has no large values to lose.
  const sent = { ...request, table: { ...table, columns: table.columns.filter((_, at) => request.types[at]) } };
  const findings = tableFindings(
    sent,
    {
      tool: 'debezium',
      key: 'identity',
      noKey: withoutKey(request),
      generated: { evidence: CONNECTOR, unconfirmed: undefined },
      unchangedToast: {
        becomes: placeholder,
        erasedAs: [to === 'kafka' ? converterString(placeholder) : placeholder, null],
        message: `Postgres does not send a value of over about 2 kB that an update leaves unchanged, so it arrives as ${placeholder}. A numeric, a shape, a vector and some arrays arrive as null.`,
        evidence: CONNECTOR,
      },
    },
    checkTable('debezium', CHECKS, sent),
  );
  const identity = messageKey(whole);
  const isSink = to === 'postgres';
  const folded = (name: string): string => (isSink && settings[QUOTE_NAMES] === 'false' ? name.toLowerCase() : name);
  const arrivesAs = (name: string): string => folded(fieldName(name, settings));
  const definition = {
    schema: folded(table.schema),
    name: folded(table.name),
    columns: defineColumns(request, ({ name, notNull }, type) => ({ name: arrivesAs(name), type, notNull })),
    primaryKey: identity.map(arrivesAs),
  };
  const caveat = isSink
    ? 'The sink also copies column defaults, which are not shown here.'
    : 'Each table is a topic, whose name starts with the connector’s topic.prefix.';
  return { definition, identity, findings, rows: isSink ? PLAIN_ROWS : MESSAGES, caveat };
}
