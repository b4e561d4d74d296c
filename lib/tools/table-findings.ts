import type { Cause, Evidence } from '../rules/cause';
import { type ToastableColumn, toastableColumns } from '../sources/postgres/storage';
import { replicated, replicationKey } from './keys';
import { identityHolders, type SourceNeed, sourceSteps, sqlOf } from './source-fixes';
import type { RouteNote, TableFinding, TableRequest } from './tool';

// The findings about tables that many tools share. A tool says which of them apply and how we know; the wording, the
// columns and the SQL of the fix come from here.

/** The cause of a finding about a table. */
export interface TableCause extends Cause {
  /** Where changes do not carry a column's values: what can arrive in their place. Null is whatever NULL becomes. */
  readonly erasedAs?: readonly (string | null)[];
}

/** How we know, with whatever differs from the shared wording, verdict or id. */
export type StatedFinding = Partial<TableCause> & Pick<Cause, 'evidence'> & Pick<TableFinding, 'example'>;

export interface TableRules {
  /** The tool's id, which starts each finding's id. */
  readonly tool: string;
  /** `primary`: only a primary key identifies rows. `identity`: a replica identity index does too. */
  readonly key: 'primary' | 'identity';
  /** Reported if the table has no such key, with or without CDC. By default the table is refused. */
  readonly noKey?: StatedFinding | false;
  /** Under CDC this is always reported, since Postgres itself then refuses updates. State it only to reword it. */
  readonly identityNothing?: StatedFinding;
  /** Under CDC, changes do not carry generated columns. */
  readonly generated?: StatedFinding | false;
  /** Under CDC, an update loses a large value that it did not change. `becomes` completes "it arrives as …". */
  readonly unchangedToast?: (StatedFinding & { readonly becomes: string; readonly wideRowId?: string }) | false;
}

export const NEW_KEY_COST =
  'A new key builds an index under a lock that blocks reads and writes; a new column also rewrites the table.';

const NO_KEY = {
  title: 'The table has no key, so it is not replicated',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'The tool tells rows apart by a key, and the table has none.',
  fix: { text: 'Give the table a key.', cost: NEW_KEY_COST },
} as const;

const IDENTITY_NOTHING = {
  title: 'REPLICA IDENTITY NOTHING blocks updates',
  verdict: 'fails',
  reach: 'ordinary',
  message: 'Once a table with REPLICA IDENTITY NOTHING is published, Postgres refuses its updates and deletes.',
  fix: { text: 'Give the table a replica identity.', cost: 'It takes a brief exclusive lock.' },
} as const;

const PUBLICATIONS: Evidence = {
  kind: 'docs',
  label: 'PostgreSQL’s documentation of publications',
  url: 'https://www.postgresql.org/docs/current/logical-replication-publication.html',
};

const GENERATED = {
  title: 'Changes do not carry generated columns',
  verdict: 'lossy',
  reach: 'ordinary',
  message: 'The snapshot fills a generated column, but later changes do not carry its value.',
  fix: { text: 'Leave the column out, and compute it in the destination.' },
  unconfirmed: 'It rests on Postgres leaving generated columns out of the change stream, which is its default.',
} as const;

const UNCHANGED_TOAST = {
  title: 'Updates erase large unchanged values (TOAST)',
  verdict: 'lossy',
  reach: 'ordinary',
  fix: {
    text: 'Set REPLICA IDENTITY FULL on the tables that hold such values. The audit shows which do.',
    cost: 'Postgres then writes the whole old row to the WAL on every update and delete.',
  },
} as const;

function findingOf(id: string, shared: Omit<Cause, 'id' | 'evidence'>, stated: StatedFinding): TableFinding {
  const { example, ...own } = stated;
  return { cause: { id, ...shared, ...own }, example };
}

/** One finding for the columns that can fill a row alone, and a rarer one for those that can only do so together. */
function toastFindings({ tool, unchangedToast }: TableRules, columns: readonly ToastableColumn[]): TableFinding[] {
  if (!unchangedToast) return [];
  const { becomes, wideRowId = `${tool}.unchanged-toast-wide-row`, ...stated } = unchangedToast;
  const message = `Postgres does not send a value of over about 2 kB that an update leaves unchanged, so it arrives as ${becomes}.`;
  const { cause } = findingOf(`${tool}.unchanged-toast`, { message, ...UNCHANGED_TOAST }, stated);
  const inWideRows: Cause = {
    ...cause,
    id: wideRowId,
    title: 'Updates of very wide rows erase unchanged values (TOAST)',
    reach: 'edge',
    message: `In a row of over about 2 kB, Postgres may store a shorter value out of line too. If an update leaves it unchanged, it arrives as ${becomes}.`,
  };
  const example = { before: 'an unchanged large value', described: true, after: { value: becomes } } as const;
  return [cause, inWideRows].flatMap((own): TableFinding[] => {
    const listed = columns.filter(({ fillsRow }) => fillsRow === (own === cause));
    if (!listed.length) return [];
    const names = listed.map(({ name }) => name);
    const likelyColumns = listed.filter(({ isText }) => !isText).map(({ name }) => name);
    return [{ cause: own, columns: names, likelyColumns, phase: 'cdc', example, needs: ['full-identity'] }];
  });
}

/** The replicated columns that an update can leave out of its change. The key is always sent. */
function omittableColumns({ table, whole }: TableRequest, key: readonly string[]): ToastableColumn[] {
  const sent = new Set(table.columns.filter(({ generated }) => !generated).map(({ name }) => name));
  return toastableColumns(whole.columns).filter(({ name }) => sent.has(name) && !key.includes(name));
}

/**
 * Gives each finding its share of the table's one fix. A key can be added only once, so only the first finding that
 * needs it has that statement. `keepFull` stops a fix from replacing a FULL identity that protects large values.
 */
function withFixes(request: TableRequest, findings: readonly TableFinding[], keepFull: boolean): TableFinding[] {
  const needs = new Set(findings.flatMap((finding) => finding.needs ?? []));
  if (keepFull) needs.add('full-identity');
  const all = sourceSteps(request, needs);
  const needsKey = (finding: TableFinding): boolean => !!finding.needs?.some((need) => need.endsWith('key'));
  const keyOwner = findings.find(needsKey);
  return findings.map((finding) => {
    const needsIdentity = finding.needs?.some((need) => need.endsWith('identity'));
    const steps = all.filter(({ sets }) => (sets === 'primary-key' ? finding === keyOwner : needsIdentity));
    if (finding === keyOwner && !needsIdentity) steps.push(...all.filter(({ sets }) => sets === 'index-identity'));
    return steps.length ? { ...finding, steps, sql: sqlOf(steps) } : finding;
  });
}

/** The shared findings that hold for a table and the tool's `own`, each with its source-side fix. */
export function tableFindings(
  request: TableRequest,
  rules: TableRules,
  own: readonly TableFinding[] = [],
): TableFinding[] {
  const { table, whole, cdc } = request;
  const { tool, noKey, generated, identityNothing = { evidence: PUBLICATIONS } } = rules;
  const key = rules.key === 'primary' ? whole.primaryKey : replicationKey(whole);
  const keyNeed: SourceNeed = rules.key === 'primary' ? 'primary-key' : 'key';
  const findings = [...own];
  if (noKey && !key.length) findings.push({ ...findingOf(`${tool}.no-key`, NO_KEY, noKey), needs: [keyNeed] });
  if (!cdc) return withFixes(request, findings, false);

  const identities = identityHolders(request).map(({ replicaIdentity }) => replicaIdentity.kind);
  if (identities.includes('nothing')) {
    const finding = findingOf(`${tool}.identity-nothing`, IDENTITY_NOTHING, identityNothing);
    findings.push({ ...finding, needs: key.length ? ['identity'] : ['identity', keyNeed] });
  }
  const omittable = rules.unchangedToast ? omittableColumns(request, key) : [];
  if (identities.some((kind) => kind !== 'full')) {
    // FULL takes the place of an identity index, so a table that has no other key then needs one.
    const losesKey = key.length > 0 && !whole.primaryKey.length;
    for (const finding of toastFindings(rules, omittable))
      findings.push(losesKey ? { ...finding, needs: ['full-identity', keyNeed] } : finding);
  }
  const columns = replicated(
    whole.columns.filter((column) => column.generated).map(({ name }) => name),
    table,
  );
  if (generated && columns.length)
    findings.push({ ...findingOf(`${tool}.generated-column`, GENERATED, generated), columns, phase: 'cdc' });
  return withFixes(request, findings, omittable.length > 0);
}

/** The route's note for a tool that keeps a deleted row and flags it in `column`. */
export function flaggedDeletes(tool: string, column: string, evidence: Evidence): RouteNote {
  const message = `A deleted row stays in the destination and is flagged in ${column}, so filter on that column.`;
  return { id: `${tool}.soft-delete`, title: 'Deletes are flags', message, evidence, cdcOnly: true };
}
