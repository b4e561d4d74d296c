import type { AlterTableCmd, Node, RangeVar } from 'libpg-query';
import { unquote } from '../../identifiers';
import { IDENTIFIER, identifiersIn, NAME, parseName } from '../database/names';
import type { Statement } from './split';

// Most of a dump has no bearing on its tables. What has a well-known shape is recognised here, without the parser.

const LIST = String.raw`\([^()]{1,2000}\)`;
const ACTION = 'on (?:delete|update) (?:cascade|restrict|no action|set null|set default)';

/** Any run of white space stands where a pattern has one space. */
function patterns(...sources: string[]): RegExp {
  return new RegExp(`^(?:${sources.join('|').replaceAll(' ', String.raw`\s+`)})`, 'i');
}

const IRRELEVANT = patterns(
  String.raw`insert into (?!\s|"?pg_)${NAME}\s*(?:${LIST}\s*)?(?:overriding system value )?values\b`,
  String.raw`alter (?:table|sequence|view|materialized view|type|domain|schema) ${NAME} owner to ${IDENTIFIER}\s*$`,
  String.raw`alter (?:function|procedure|aggregate) ${NAME}\([^()]{0,2000}\) owner to ${IDENTIFIER}\s*$`,
  String.raw`alter sequence ${NAME} owned by ${NAME}\.${IDENTIFIER}\s*$`,
  String.raw`alter table (?:only )?${NAME} add constraint ${IDENTIFIER} foreign key\s*${LIST} references ${NAME}\s*${LIST}(?: (?:${ACTION}|deferrable|initially deferred|not valid)){0,5}\s*$`,
  String.raw`alter table (?:only )?${NAME} (?:enable|force) row level security\s*$`,
  String.raw`comment on (?:table|column|index|type|schema|extension|view) ${NAME}(?:\.${IDENTIFIER})? is '[^']{0,9000}(?:''[^']{0,9000}){0,99}'\s*$`,
  String.raw`(?:grant|revoke) [a-z,]{1,99} on (?:table|sequence|schema) ${NAME} (?:to|from) ${IDENTIFIER}\s*$`,
  `create (?:constraint )?trigger ${IDENTIFIER} (?:before|after|instead of) `,
  `create policy ${IDENTIFIER} on `,
  String.raw`copy ${NAME} (?:${LIST} )?from stdin\s*$`,
  String.raw`select pg_catalog\.setval\('[^']{1,200}', \d+, (?:true|false)\)\s*$`,
  String.raw`select pg_catalog\.lowrite\(0, '`,
  String.raw`set (?!search_path)\w+ = (?:\w+|'[^']{0,99}')\s*$`,
);
const UPSERT = /\bdo\s+update\s+set\b/i;
const VIEW_OR_SEQUENCE = patterns(
  String.raw`create (?:or replace |materialized )?view (${NAME}) as\s+(?:select|with)\b`,
  String.raw`create sequence (${NAME})(?: (?:as \w+|start with \d+|increment by \d+|no m(?:in|ax)value|cache \d+)){0,9}\s*$`,
);
const PLAIN_INDEX = patterns(
  String.raw`create index (?!concurrently\b)(${IDENTIFIER}) on (?:only )?(${NAME}) (?:using \w+ )?\((${IDENTIFIER}(?:, ${IDENTIFIER}){0,31})\)\s*$`,
);

const ALTER_ONLY = `alter table only (${NAME}) `;
const PRIMARY_KEY = patterns(
  String.raw`${ALTER_ONLY}add constraint (${IDENTIFIER}) primary key \((${IDENTIFIER}(?:, ${IDENTIFIER}){0,31})\)$`,
);
const SERIAL = patterns(
  String.raw`${ALTER_ONLY}alter column (${IDENTIFIER}) set default nextval\('[^']{1,200}'::regclass\)$`,
);
const NEXTVAL: Node = { FuncCall: { funcname: [{ String: { sval: 'nextval' } }] } };

function relation(text: string): RangeVar {
  const { schema, name } = parseName(text);
  return { schemaname: schema, relname: name };
}

export function isIrrelevant({ text, mayBeBroken }: Statement): boolean {
  return !mayBeBroken && IRRELEVANT.test(text) && !UPSERT.test(text);
}

function alterOnly(table: string, command: AlterTableCmd): Node[] {
  return [{ AlterTableStmt: { relation: relation(table), cmds: [{ AlterTableCmd: command }] } }];
}

function skimAlter(text: string): Node[] | undefined {
  const [, table, column = ''] = SERIAL.exec(text) ?? [];
  if (table !== undefined)
    return alterOnly(table, { subtype: 'AT_ColumnDefault', name: unquote(column), def: NEXTVAL });
  const [, keyed, name = '', columns = ''] = PRIMARY_KEY.exec(text) ?? [];
  if (keyed === undefined) return undefined;
  const keys = identifiersIn(columns).map((sval) => ({ String: { sval } }));
  const def: Node = { Constraint: { contype: 'CONSTR_PRIMARY', conname: unquote(name), keys } };
  return alterOnly(keyed, { subtype: 'AT_AddConstraint', def });
}

/** Builds the part of a statement's tree that we use, without the parser, if the statement has a known shape. */
export function skim({ text, mayBeBroken }: Statement): readonly Node[] | undefined {
  if (mayBeBroken) return undefined;
  if (text.startsWith('ALTER')) return skimAlter(text);
  const other = VIEW_OR_SEQUENCE.exec(text);
  if (other) return [{ ViewStmt: { view: relation(other[1] ?? other[2] ?? '') } }];
  const [, index, table = '', columns = ''] = PLAIN_INDEX.exec(text) ?? [];
  if (index === undefined) return undefined;
  const indexParams = identifiersIn(columns).map((name) => ({ IndexElem: { name } }));
  return [{ IndexStmt: { idxname: unquote(index), relation: relation(table), indexParams } }];
}
