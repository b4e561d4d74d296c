import { routeName } from '../../answers/routes';
import { leadingFindings, type TypeAnswer } from '../../answers/type-answer';
import type { ColumnDefinition, Dialect } from '../../destinations/destination';
import { destinationOf } from '../../destinations/registry';
import type { Catalog, Problem } from '../../model/catalog';
import { remember } from '../../remember';
import type { Route } from '../../tools/tool';
import { type Choices, placeName } from '../choices';
import type { ReviewedTable } from '../model';
import { type DefinedTable, defineTables } from '../plan';
import { effectText } from '../priorities/query-effects';
import { SENSITIVE_NAMES, sensitiveByKind } from '../priorities/sensitive';
import { reviewPlanned } from '../review';
import { statusLine } from '../wording';
import { sqlComment } from './escape';
import { postgresPrelude } from './postgres-prelude';
import { nameList, reportNotes } from './report-notes';

const MOST_NAMES = 30;

interface Printer {
  /** Absent where the destination has no DDL. */
  readonly dialect?: Dialect;
  readonly creatable: (column: ColumnDefinition) => boolean;
  readonly remarks: (answer: TypeAnswer) => readonly string[];
}

function remarksOn({ answers, disagreements }: TypeAnswer): string[] {
  const findings = leadingFindings(answers);
  const edges = findings.filter(({ reach }) => reach === 'edge').map(({ id }) => id);
  return [
    ...findings.filter(({ reach }) => reach === 'ordinary').map(({ verdict, message }) => `${verdict}: ${message}`),
    ...(edges.length ? [`with unusual values: ${edges.join(', ')}`] : []),
    ...disagreements.flatMap((point) =>
      point.about === 'type'
        ? [`the tool’s docs say ${point.page ?? 'none'}, and its code ${point.source ?? 'none'}`]
        : [],
    ),
  ].map((remark) => `  ${sqlComment(remark)}`);
}

function columnSql({ name, type, notNull, default: given }: ColumnDefinition, { quote }: Dialect): string {
  return `${quote(name)} ${type}${given ? ` DEFAULT ${given}` : ''}${notNull ? ' NOT NULL' : ''}`;
}

/** Why a table is commented out, if it is. */
function whyCommentedOut(
  { definition }: DefinedTable,
  { refused }: ReviewedTable,
  { creatable }: Printer,
): string | undefined {
  if (refused) return 'it would be refused';
  const missing = definition.columns.filter((column) => !creatable(column));
  return missing.length === definition.columns.length ? 'it has no column of a known type' : undefined;
}

function statementOf(planned: DefinedTable, table: ReviewedTable, printer: Printer, dialect: Dialect): string[] {
  const { definition } = planned;
  const { quote, keySuffix } = dialect;
  const missing = definition.columns.filter((column) => !printer.creatable(column)).map(({ name }) => name);
  // A key or a clause cannot name a column that is not there.
  const keyed = !missing.some(
    (name) => definition.primaryKey?.includes(name) || definition.clauses?.some((own) => own.includes(quote(name))),
  );
  const key = keyed && definition.primaryKey?.length ? definition.primaryKey.map(quote).join(', ') : undefined;
  const last = key ? -1 : definition.columns.findLastIndex(printer.creatable);
  const lines = definition.columns.flatMap((column, at) => {
    const answer = table.columns[at]?.answer;
    const line = printer.creatable(column)
      ? `  ${columnSql(column, dialect)}${at === last ? '' : ','}`
      : `  ${sqlComment(`${quote(column.name)} is not created here: ${column.type ? `${column.type} cannot be declared` : 'its type is not known'}`)}`;
    return [...(answer ? printer.remarks(answer) : []), line];
  });
  const name = [...(definition.schema === undefined ? [] : [definition.schema]), definition.name].map(quote).join('.');
  const clauses = keyed && definition.clauses?.length ? definition.clauses : key ? [] : (dialect.plainClauses ?? []);
  return [
    ...(keyed ? [] : [sqlComment('The key is left off, since the type of one of its columns is not known.')]),
    `CREATE TABLE ${name} (`,
    ...lines,
    ...(key ? [`  PRIMARY KEY (${key})${keySuffix ? ` ${keySuffix}` : ''}`] : []),
    ')',
    ...clauses,
  ];
}

function tableSql(planned: DefinedTable, table: ReviewedTable, printer: Printer): string {
  const head = [
    `${placeName({ schema: table.schema, table: table.name })} → ${table.arrivesAs}`,
    ...table.findings
      .filter(({ columns, verdict }) => !columns?.length || verdict === 'fails')
      .map(
        ({ verdict, message, columns }) => `${verdict}: ${columns?.length ? `${columns.join(', ')}: ` : ''}${message}`,
      ),
  ].map(sqlComment);
  const { dialect } = printer;
  if (!dialect) {
    const fields = planned.definition.columns.flatMap(({ name, type }, at) => {
      const answer = table.columns[at]?.answer;
      const remarks = answer ? printer.remarks(answer).map((remark) => remark.replace('  -- ', '--     ')) : [];
      return [sqlComment(`  ${name}: ${type ?? 'not known'}`), ...remarks];
    });
    return `${[...head, ...fields].join('\n')}\n\n`;
  }
  const lines = statementOf(planned, table, printer, dialect);
  const why = whyCommentedOut(planned, table, printer);
  if (!why) return `${[...head, ...lines].join('\n')};\n\n`;
  return `${[...head, ...[`Commented out, since ${why}.`, ...lines].map(sqlComment)].join('\n')}\n\n`;
}

/** The tables as the tool would create them, with findings as comments, in pieces of a table each. */
export function* destinationDdl(
  catalog: Catalog,
  route: Route,
  choices: Choices = {},
  problems: readonly Problem[] = [],
): Generator<string> {
  const planned = defineTables(catalog, route, choices);
  const review = reviewPlanned(catalog, route, choices, planned);
  const { tables, notes } = review;
  const { id, name, dialect, evidence } = destinationOf(route.to);
  const prelude = id === 'postgres' ? postgresPrelude(catalog) : undefined;
  const printer: Printer = {
    dialect,
    creatable: ({ type }) => type !== null && (prelude?.admit(type) ?? true),
    remarks: remember(remarksOn),
  };
  const head = [
    `${routeName(route)}: ${dialect ? 'the tables as the tool would create them' : `${name} has no DDL, so this lists each table’s fields`}.`,
    statusLine(review.status),
    ...reportNotes(review, problems),
    ...review.effects.map((effect) => effectText(effect)),
    ...sensitiveByKind(review.sensitive).map(
      ([kind, own]) => `${SENSITIVE_NAMES[kind]}: ${nameList(own.map(placeName), MOST_NAMES)}.`,
    ),
    ...(dialect && evidence.kind !== 'engine' ? [`Written from ${evidence.label}.`] : []),
    ...new Set(planned.flatMap(({ caveat }) => caveat ?? [])),
    ...notes.map(({ message }) => message),
  ];
  yield `${head.map(sqlComment).join('\n')}\n\n`;
  if (dialect) {
    const schemas = prelude?.schemas ?? new Set<string>();
    for (const [at, table] of planned.entries()) {
      const { schema } = table.definition;
      const reviewed = tables[at];
      if (reviewed && !whyCommentedOut(table, reviewed, printer) && schema !== undefined) schemas.add(schema);
    }
    if (prelude) schemas.delete('public');
    const create = dialect.createSchema ?? ((quoted: string): string => `CREATE SCHEMA IF NOT EXISTS ${quoted}`);
    const statements = [
      ...[...schemas].map((own) => `${create(dialect.quote(own), own)};`),
      ...(prelude?.statements ?? []),
    ];
    if (statements.length) yield `${statements.join('\n')}\n\n`;
  }
  for (const [at, table] of planned.entries()) {
    const reviewed = tables[at];
    if (reviewed) yield tableSql(table, reviewed, printer);
  }
}
