import type { Node } from 'libpg-query';
import { InputError } from '../../../../errors';
import { findAll, pickAll } from '../script/ast';

// Some migrations change a type or a column by writing to Postgres's own tables, which we cannot follow.

export const SCHEMA_CATALOGS = 'pg_(?:enum|attribute|type|class|constraint|index|inherits|namespace)';
const IS_SCHEMA_CATALOG = new RegExp(`^${SCHEMA_CATALOGS}$`);

/** Statistics, validity flags, and what `pg_dump --binary-upgrade` sets. */
const HARMLESS_COLUMN =
  /^(?:rel(?:tuples|pages|frozenxid|minmxid|ispopulated)|att(?:len|align|byval|islocal|stattarget)|con(?:islocal|validated)|indis(?:valid|ready))$/;

/** Throws if the statement writes to a system catalog that describes tables or types. */
export function checkCatalogWrites(tree: Node): void {
  const updates = findAll(tree, 'UpdateStmt').filter(({ targetList }) =>
    pickAll(targetList, 'ResTarget').some(({ name = '' }) => !HARMLESS_COLUMN.test(name)),
  );
  for (const { relation } of [...updates, ...findAll(tree, 'InsertStmt'), ...findAll(tree, 'DeleteStmt')]) {
    const { schemaname = 'pg_catalog', relname = '' } = relation ?? {};
    if (schemaname === 'pg_catalog' && IS_SCHEMA_CATALOG.test(relname))
      throw new InputError(`This statement was not read: it changes the schema by writing to ${relname}.`);
  }
}
