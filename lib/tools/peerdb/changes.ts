import { nullIntoClickHouse } from '../../destinations/clickhouse';
import type { Column } from '../../model/catalog';
import { base, type PgType } from '../../model/types';
import { convert } from '../../rules/rule';
import type { ChangeEffect, ChangeRequest } from '../tool';
import { FILES } from './evidence';
import { shapeOf } from './kinds';
import { valueBeyond } from './outgrown';
import { declaresNotNull, destinationName } from './table-definition';

const RESYNC = 'Resync the table, or make the same change by hand in the destination.';
/** The kinds whose default PeerDB does not carry over. */
const NO_DEFAULT = /^(?:bytes|interval|time|timetz|geometry|geography|point)$/;

const pgType = ({ type }: Column): PgType => (type.kind === 'foreign' ? base('text') : type);

/** What a row shows in a column for which it has no value. */
function blank(type: string | null, column: Column, to: string): string {
  if (to === 'elasticsearch') return 'no such field';
  if (to !== 'clickhouse' || type === null) return type?.startsWith('ARRAY') ? 'an empty array' : 'NULL';
  const { result } = convert(nullIntoClickHouse(type, pgType(column), { text: '' }, false), { text: null });
  return typeof result === 'string' ? result || 'an empty string' : 'NULL';
}

/** A column that the change stream brings: its domain is not resolved, and Snowflake upper-cases any name. */
function addedColumn(column: Column, { to, typeOf }: ChangeRequest): { name: string; type: string | null } {
  const type = typeOf(column.type.kind === 'domain' ? { ...column, type: base('text') } : column);
  return { name: to === 'snowflake' ? column.name.toUpperCase() : column.name, type };
}

function added(column: Column, request: ChangeRequest): ChangeEffect {
  const { to, settings } = request;
  const arrived = addedColumn(column, request);
  const { kind, array } = shapeOf(pgType(column), settings);
  const keepsDefault = to === 'clickhouse' && column.default === 'constant' && !array && !NO_DEFAULT.test(kind);
  const shown = blank(arrived.type, column, to);
  const filledInSource = column.default !== undefined || column.generated !== undefined;
  const wrong = !keepsDefault && (filledInSource || !/^(?:NULL|no such field)$/.test(shown));
  return {
    id: 'peerdb.add-column',
    verdict: wrong ? 'lossy' : 'exact',
    effect:
      to === 'elasticsearch'
        ? 'The field appears with the next document that has it.'
        : 'The column is added with the table’s next row change.',
    oldRows: keepsDefault
      ? 'Old rows show the default, as in Postgres.'
      : `Old rows are not filled in: they show ${shown}${wrong ? `, where Postgres has ${filledInSource ? 'a value' : 'NULL'}` : ''}.`,
    columns: [arrived],
    ...(wrong && {
      fix: filledInSource
        ? 'Resync the table, or update the old rows in the source.'
        : 'Create the mirror with PEERDB_NULLABLE=true.',
    }),
    evidence: FILES.stream,
    ...(column.type.kind === 'domain' && {
      unconfirmed: 'That a domain is added as text rests on which type Postgres reports.',
    }),
  };
}

export function changeEffect(request: ChangeRequest): ChangeEffect {
  const { change, to, typeOf } = request;
  if (change.kind === 'add') return added(change.after, request);
  const old = { name: destinationName(change.before.name, to), type: typeOf(change.before) };
  const empty = blank(old.type, change.before, to);
  const evidence = FILES.stream;
  const required = change.before.notNull && declaresNotNull(old.type, request);
  if (required && change.kind !== 'retype') {
    return {
      id: 'peerdb.required-column-stays',
      verdict: 'fails',
      effect: `${old.name} stays and is NOT NULL there, so new rows, which no longer have it, are refused.`,
      oldRows: `Old rows keep their data in ${old.name}.`,
      columns: change.kind === 'rename' ? [old, addedColumn(change.after, request)] : [old],
      fix: 'Make the column nullable in the destination first.',
      evidence,
      unconfirmed: 'The refusal is inferred from the NOT NULL that PeerDB declares.',
    };
  }
  if (change.kind === 'drop') {
    return {
      id: 'peerdb.drop-column',
      verdict: 'reshaped',
      effect: `The column stays, and new and changed rows show ${empty}.`,
      oldRows: 'Old rows keep their values.',
      columns: [old],
      fix: 'Drop the column by hand in the destination.',
      evidence,
    };
  }
  if (change.kind === 'rename') {
    const fresh = addedColumn(change.after, request);
    return {
      id: 'peerdb.rename-column',
      verdict: 'lossy',
      effect: `A rename is seen as a drop and an add, so both columns exist afterwards: ${old.name} and ${fresh.name}.`,
      oldRows: `Old rows keep their data in ${old.name} and show ${blank(fresh.type, change.after, to)} in ${fresh.name}.`,
      columns: [old, fresh],
      fix: RESYNC,
      evidence,
    };
  }
  const wanted = typeOf(change.after);
  const same = wanted === old.type;
  const beyond = same ? undefined : valueBeyond(pgType(change.before), pgType(change.after), old.type ?? '');
  return {
    id: 'peerdb.retype-column',
    verdict: same ? 'exact' : beyond ? 'lossy' : 'unknown',
    effect: same
      ? `Nothing needs to change: the new type maps to ${old.type} too.`
      : `The change is not applied: the column stays ${old.type} where a new table would have ${wanted}, and new values are cast to it, fit or not.`,
    oldRows: 'Old rows keep the values they had; what the change rewrites in Postgres is not replicated.',
    columns: [old],
    ...(!same && { fix: RESYNC }),
    ...(beyond && { example: { before: beyond, after: 'changed or refused' } }),
    evidence,
  };
}
