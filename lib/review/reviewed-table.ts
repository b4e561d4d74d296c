import { type Finding, findingOf } from '../answers/answer';
import type { TypeAnswer } from '../answers/type-answer';
import type { Table } from '../model/catalog';
import { type Verdict, worse, worst } from '../rules/verdict';
import type { Phase, TableFinding } from '../tools/tool';
import { addPlaces, type CausesByKey } from './causes';
import type { FindingPlace, ReviewedColumn, ReviewedPartition, ReviewedTable, ReviewedTableFinding } from './model';
import { definitionName } from './name-rules';
import { isRefused, type PlannedTable } from './plan';
import { type Likelihood, likelihoodOf } from './priorities/likelihood';
import type { Profile } from './profiles';

type Writable<T> = { -readonly [Field in keyof T]: T[Field] };

/** A finding about tables, with all the places where its message is the same. */
interface SharedFinding {
  readonly finding: Finding;
  readonly likelihood: Likelihood;
  readonly tables: FindingPlace[];
  /** By the answer that the columns had without it. */
  readonly columns: Map<TypeAnswer, { readonly answer: TypeAnswer; readonly places: FindingPlace[] }>;
  readonly statements: string[];
}

/** The columns that have one profile. */
interface ProfileColumns {
  count: number;
  /** Listed only where the profile has findings. */
  readonly columns: ReviewedColumn[];
}

/** What the tables of one review build up together. */
export interface Tally {
  readonly byProfile: Map<Profile, ProfileColumns>;
  /** By message. */
  readonly shared: Map<string, SharedFinding[]>;
  order: number;
}

function withFinding(answer: TypeAnswer, finding: Finding, phase: Phase | undefined): TypeAnswer {
  const counts = finding.reach === 'ordinary';
  const answers = answer.answers.map((own) => {
    if ((!own.leads && own.basis !== 'implemented') || (phase && own.phase && own.phase !== phase)) return own;
    const findings = counts ? [finding, ...own.findings] : [...own.findings, finding];
    if (!counts) return { ...own, findings };
    const unconfirmed = own.unconfirmed ?? (finding.unconfirmed ? true : undefined);
    return { ...own, findings, verdict: worst([own, finding]), unconfirmed };
  });
  return { ...answer, answers, verdict: counts ? worst([answer, finding]) : answer.verdict };
}

function sharedFindingOf({ shared }: Tally, { cause, example, likelyColumns }: TableFinding): SharedFinding {
  // Most text is short, so a table that has nothing larger than text seldom has a large value.
  const onlyText = likelyColumns?.length === 0 && cause.reach === 'ordinary';
  const likelihood = onlyText ? 'possible' : likelihoodOf(cause, true);
  const alike = shared.get(cause.message) ?? [];
  const known = alike.find(
    ({ finding: { id, reach, verdict, fix }, likelihood: own }) =>
      id === cause.id &&
      own === likelihood &&
      reach === cause.reach &&
      verdict === cause.verdict &&
      fix.text === cause.fix.text &&
      fix.setting?.value === cause.fix.setting?.value &&
      fix.override?.value === cause.fix.override?.value,
  );
  if (known) return known;
  const fresh = { finding: findingOf(cause, example), likelihood, tables: [], columns: new Map(), statements: [] };
  shared.set(cause.message, [...alike, fresh]);
  return fresh;
}

/** Every cause with its places, once all tables are reviewed. */
export function gatherCauses({ byProfile, shared }: Tally): CausesByKey {
  const collected: CausesByKey = new Map();
  for (const { finding, likelihood, tables, columns, statements } of [...shared.values()].flat()) {
    const examples = finding.example ? [finding.example] : [];
    if (tables.length) addPlaces(collected, { finding, examples, likelihood }, tables, statements.splice(0));
    for (const [{ sourceType }, { places }] of columns)
      addPlaces(collected, { finding, examples, likelihood, sourceType }, places, statements.splice(0));
  }
  for (const [{ findings, answer }, { columns }] of byProfile) {
    for (const found of findings) addPlaces(collected, { ...found, sourceType: answer.sourceType }, columns, []);
  }
  return collected;
}

/** Columns by verdict, once all tables are reviewed. */
export function countVerdicts({ byProfile, shared }: Tally): Record<Verdict, number> {
  const verdicts = { exact: 0, reshaped: 0, unknown: 0, lossy: 0, fails: 0 };
  for (const [{ answer }, { count }] of byProfile) verdicts[answer.verdict] += count;
  for (const { columns } of [...shared.values()].flat()) {
    for (const [without, { answer, places }] of columns) {
      verdicts[without.verdict] -= places.length;
      verdicts[answer.verdict] += places.length;
    }
  }
  return verdicts;
}

function partitionOf(partition: Table, { columns }: Table): ReviewedPartition {
  const { schema, name, primaryKey } = partition;
  const alike = partition.columns.every(
    (column, at) => column.name === columns[at]?.name && column.notNull === columns[at].notNull,
  );
  return {
    schema,
    name,
    primaryKey,
    partitionOf: partition.partitionOf ?? partition,
    columns: alike ? undefined : partition.columns.map((column) => ({ name: column.name, notNull: column.notNull })),
  };
}

/** Adds a table's finding to the tally, and to the answers of the columns that it names. */
function addTableFinding(
  found: TableFinding,
  site: FindingPlace,
  columns: readonly Writable<ReviewedColumn>[],
  tally: Tally,
): ReviewedTableFinding {
  const { finding, tables, columns: byAnswer, statements } = sharedFindingOf(tally, found);
  const { likelyColumns, sql, steps } = found;
  const reviewed = { columns: found.columns, sql, steps, ...finding };
  if (likelyColumns) {
    tables.push({ atRisk: found.columns, likelyColumns, sql, ...site });
    return reviewed;
  }
  if (sql) statements.push(sql);
  if (!found.columns?.length) tables.push(site);
  // Findings mostly name columns in the table's order, so each search goes on from the last hit.
  let at = 0;
  for (const name of found.columns ?? []) {
    for (let left = columns.length; left > 0 && columns[at]?.column !== name; left--)
      at = at + 1 < columns.length ? at + 1 : 0;
    const column = columns[at];
    if (column?.column !== name) continue;
    let extended = byAnswer.get(column.answer);
    if (!extended) {
      extended = { answer: withFinding(column.answer, finding, found.phase), places: [] };
      byAnswer.set(column.answer, extended);
    }
    column.answer = extended.answer;
    extended.places.push(column);
  }
  return reviewed;
}

export function reviewTable(planned: PlannedTable, tally: Tally): ReviewedTable {
  const { table, whole, names, profiles } = planned;
  const { schema, name } = table;
  const site = { schema, table: name, order: tally.order++ };
  const refusals: ReviewedTableFinding[] = [];
  const columns: Writable<ReviewedColumn>[] = new Array(profiles.length);
  let verdict: Verdict = 'exact';
  for (let at = 0; at < profiles.length; at++) {
    const profile = profiles[at];
    const source = table.columns[at];
    if (!profile || !source) continue;
    const { name: column, notNull } = source;
    const { type, family, answer, refusal } = profile;
    const arrivesAs = names?.[at] ?? column;
    const reviewed = { schema, table: name, column, order: tally.order++, notNull, arrivesAs, type, family, answer };
    columns[at] = reviewed;
    let alike = tally.byProfile.get(profile);
    if (!alike) {
      alike = { count: 0, columns: [] };
      tally.byProfile.set(profile, alike);
    }
    alike.count++;
    if (profile.findings.length) alike.columns.push(reviewed);
    if (refusal) refusals.push({ ...refusal, columns: [column] });
    verdict = worse(verdict, answer.verdict);
  }
  const findings = planned.findings.map((found) => addTableFinding(found, site, columns, tally));
  for (const finding of findings) if (finding.reach === 'ordinary') verdict = worse(verdict, finding.verdict);
  return {
    schema,
    name,
    order: site.order,
    arrivesAs: definitionName(planned.arrives),
    primaryKey: whole.primaryKey,
    rows: planned.rows,
    verdict,
    refused: refusals.length > 0 || (verdict === 'fails' && isRefused(planned)),
    findings: refusals.length ? findings.concat(refusals) : findings,
    columns,
    partitions: planned.partitions.map((partition) => partitionOf(partition, whole)),
  };
}
