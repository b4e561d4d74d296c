import type { Node } from 'libpg-query';
import type { Column } from '../../../../model/catalog';
import type { Database } from '../database/database';
import { findAll, lastString, pick, uncast } from '../script/ast';

/** Built-in functions that defaults use and that are not volatile. Postgres takes any other to be, unless told. */
const STABLE = new Set(
  `now transaction_timestamp statement_timestamp timezone date_trunc date_part extract age date to_char to_date
  to_timestamp to_number make_date make_time make_interval make_timestamp make_timestamptz current_setting
  current_database current_schema txid_current pg_current_xact_id inet_client_addr pg_backend_pid version lower upper
  initcap concat concat_ws format substr substring left right lpad rpad btrim ltrim rtrim replace regexp_replace repeat
  translate split_part length char_length chr md5 sha256 encode decode convert_to convert_from to_hex abs ceil ceiling
  floor round trunc power pow sqrt mod pi json_build_object json_build_array jsonb_build_object jsonb_build_array to_json
  to_jsonb json_object jsonb_object array_fill array_to_string string_to_array to_tsvector int4range int8range numrange
  tsrange tstzrange daterange point hstore text int4 int8 st_makepoint st_point st_setsrid st_geomfromtext uuid_nil`.split(
    /\s+/,
  ),
);

export function defaultKind(db: Database, expression: Node | undefined): Column['default'] {
  const inner = uncast(expression);
  if (!inner) return undefined;
  const value = pick(inner, 'A_Const');
  if (value) return value.isnull ? undefined : 'constant';
  const isStable = (name: string): boolean => STABLE.has(name) || db.functions.get(name) === 'stable';
  const outer = pick(inner, 'FuncCall');
  if (outer && !isStable(lastString(outer.funcname))) return 'volatile';
  return findAll(inner, 'FuncCall').every((call) => isStable(lastString(call.funcname))) ? 'constant' : 'volatile';
}

/** Whether the kind of a default may rest on a function that the script declares. */
export function callsOwnFunction(node: unknown): boolean {
  return findAll(node, 'FuncCall').some((call) => !STABLE.has(lastString(call.funcname)));
}
