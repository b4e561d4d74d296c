import type { Database } from '../database/database';
import type { Routine } from '../database/model';
import { IDENTIFIER, parseName } from '../database/names';
import { SCHEMA_CATALOGS } from '../statements/system-catalogs';

// Code that we cannot follow is judged by its text: could it change a table, a type or a key?

const DDL = new RegExp(
  [
    String.raw`(?:create\s+(?:unlogged\s+)?|drop\s+)(?:table|type|domain|extension)`,
    String.raw`drop\s+owned|(?:update|insert\s+into|delete\s+from)\s+(?:pg_catalog\.)?${SCHEMA_CATALOGS}`,
    String.raw`create\s+(?:unique\s+index|schema)|drop\s+(?:index|schema)|(?:add|drop)geometrycolumn|create_hypertable`,
    String.raw`alter\s+(?:table|type|domain|schema|index|extension)\s[^;]{0,300}?\b(?:add(?!\s+(?:constraint\s+\S+\s+)?(?:foreign|check)\b)|drop|rename|alter|attach|detach|inherit|identity|set\s+(?:schema|logged|unlogged|not))`,
  ]
    .map((source) => String.raw`\b(?:${source})\b`)
    .join('|'),
  'i',
);

/** An ALTER that is built as text and whose action comes from a variable, as in `format('ALTER TABLE %I %s', …)`. */
const OPEN_ALTER =
  /['$]\s{0,99}alter\s+(?:table|type|domain)\s(?![^;]{0,300}?\b(?:enable|disable|force|owner|validate|cluster|foreign|check|set|reset)\b)/i;

/** The word is also a privilege, a trigger's event and plain English, so it counts only where it starts a statement. */
const TRUNCATE =
  /(?:^|[;'$]|\b(?:begin|then|else|loop))\s{0,200}truncate\s+(?:table\s|only\s|[%']|[\w."]+\s*(?:[,;'*$]|$|(?:cascade|restrict|restart|continue)\b))/i;

const withoutComments = (code: string): string =>
  code.replace(/'[^']*'|--.*|\/\*[\s\S]{0,5000}?\*\//g, (part) => (part.startsWith("'") ? part : ' '));

/** Whether code seems to change tables, types or keys, or to empty a table. */
export function mentionsDdl(code: string): boolean {
  const joined = withoutComments(code).replace(/' ?\|\| ?'/g, '');
  return DDL.test(joined) || OPEN_ALTER.test(joined) || TRUNCATE.test(joined);
}

/** The expression after EXECUTE, unless it is a string that shows what kind of statement it runs. */
const EXECUTES_VARIABLE =
  /\bexecute\b\s*(?=\S)(?!(?:function|procedure|on)\b|(?:format\s*)?\(?\s*(?:E?'|\$\w*\$)\s*[a-z])[^;]{0,300}/gi;
const QUOTED_STATEMENT =
  /['$]\s{0,99}(?:create|alter|drop|grant|revoke|comment|select|insert|update|delete|truncate|refresh)\s/i;

/** Whether the code runs statements that it takes from its parameters or from data. */
export function runsUnknownSql({ body, parameters }: Omit<Routine, 'signature'>): boolean {
  const expressions = withoutComments(body).match(EXECUTES_VARIABLE) ?? [];
  if (!expressions.length) return false;
  const words = expressions.flatMap(
    (expression) =>
      expression
        .split(/\busing\b/i)[0]
        ?.toLowerCase()
        .match(/[\w$]+/g) ?? [],
  );
  return !QUOTED_STATEMENT.test(body) || words.some((word) => /^\$\d/.test(word) || parameters.includes(word));
}

/** A name before a bracket, unless the statement only declares the function or names it for a trigger. */
const CALL = new RegExp(
  String.raw`(?<![\w$])(?<!(?:function|procedure|exists)\s{1,9}(?:[\w"]{1,65}\.)?"?)${IDENTIFIER}(?=\s*\()`,
  'gi',
);

export function namesCalledIn(code: string): string[] {
  return (withoutComments(code).match(CALL) ?? []).map((name) => parseName(name).name);
}

/** A function's name, and the names that the script's functions call from it at any depth. */
export function namesReachedFrom(db: Database, name: string): string[] {
  const reached = new Set([name]);
  for (const each of reached) {
    for (const { body } of db.routines.get(each) ?? []) for (const called of namesCalledIn(body)) reached.add(called);
  }
  return [...reached];
}
