import { decimalSize } from '../../destinations/columns/numbers';
import type { Column } from '../../model/catalog';
import { base, genericType, isTextual, type PgType, underlying } from '../../model/types';
import { whenTooLarge } from '../../rules/conditions';
import { INTEGERS, matchesType, POSTGIS, VECTORS } from '../../rules/type-pattern';
import type { ChangeRequest, ChangeRules } from '../change-rules';
import type { Settings } from '../tool';
import { FILES } from './evidence';
import { PRIMARY_UPDATE } from './settings';

const evidence = FILES.stream;

function carriesDefault({ type }: Column, settings: Settings): boolean {
  if (matchesType(VECTORS, genericType(type))) return settings.PEERDB_FORCE_INTERNAL_VERSION === '0';
  return !matchesType(`array bytea interval time timetz point ${POSTGIS}`, genericType(type));
}

function elementType(column: Column): PgType {
  const type = underlying(genericType(column.type));
  return type.kind === 'array' ? underlying(type.element) : type;
}

/**
 * The merge into Postgres parses each value's text as the column's type. That rounds a fraction in a numeric or a real
 * and cuts a timestamp to its date, and refuses anything else that does not fit.
 */
function refusedValue(beyond: string, before: Column, after: Column, request: ChangeRequest): string | undefined {
  if (request.to !== 'postgres') return undefined;
  const [was, now] = [elementType(before), elementType(after)];
  if (isTextual(now) || matchesType(INTEGERS, was)) return beyond;
  const size = decimalSize(request.typeOf(before) ?? '');
  const tooLarge = size && now.kind === 'base' ? whenTooLarge(now, size) : undefined;
  return [tooLarge?.witness].flat().find((witness) => typeof witness === 'string');
}

export const CHANGES: ChangeRules = {
  addColumn: [{ does: 'adds', note: 'That happens with the table’s next row change.', evidence }],
  // The stream does not resolve a domain, and in Snowflake any added name is written in capitals.
  addedAs: (column, { to, typeOf }) => ({
    name: to === 'snowflake' ? column.name.toUpperCase() : column.name,
    type: typeOf(column.type.kind === 'domain' ? { ...column, type: base('text') } : column),
  }),
  backfill: [{ does: 'stored-default', to: ['clickhouse'], column: carriesDefault, evidence }],
  dropColumn: [{ does: 'keeps', evidence }],
  renameColumn: [{ does: 'drop-and-add', evidence }],
  retypeColumn: [{ does: 'keeps', evidence }],
  refusedValue,
  dropNotNull: [{ does: 'keeps', evidence }],
  addEnumLabel: [{ does: 'ignores', evidence }],
  truncate: [{ does: 'ignores', evidence }],
  updateKey: [
    { does: 'moves', to: ['clickhouse'], settings: { [PRIMARY_UPDATE]: 'true' }, evidence: FILES.clickhouseMerge },
    { does: 'copies', evidence: FILES.keys },
  ],
  changeKey: [
    {
      does: 'keeps',
      note: 'If a column leaves the key, deletes miss their rows or stop the mirror. If it is dropped, the mirror stops.',
      evidence,
    },
  ],
  // It knows a table by its OID, which a renamed table keeps and a new table of the same name does not have.
  renameTable: [{ does: 'keeps-name', evidence }],
  replaceTable: [{ does: 'ignores', evidence }],
};
