import { isMarkedDeleted } from '../../destinations/read-back/arrived';
import { jsonIn, valueKey } from '../../destinations/read-back/read';
import { printJson } from '../../model/text/json';
import type { Cause } from '../../rules/cause';
import { toolOf } from '../../tools/registry';
import type { OwnColumn } from '../../tools/tool';
import { matchNames } from '../names';
import type { VerifiedTable } from '../table';
import { WRITTEN } from './cell-store';
import type { ArrivedExport, ExportColumn } from './read-arrived';

/** Tells the rows that the tool keeps by design from those that stand for a row of the source. */
export interface Versions {
  /** For each row of one key: why it is kept, or undefined if it can be the current row. */
  causesOf(rows: readonly number[]): (Cause | undefined)[];
  /** Set where the table keeps old versions, and has no column that says which they are. */
  readonly unordered?: Cause;
  readonly deleted: Cause;
  /** What could not be checked, as sentences. */
  readonly unchecked: readonly string[];
}

type TextAt = (row: number) => string | null;

const KEPT = {
  'old-version': [
    'Old versions of a row stay in the table',
    'Each change adds a row, so a plain query counts a changed row more than once.',
  ],
  'earlier-copy': [
    'Earlier copies stay in the table',
    'Each run adds a whole copy of the table, so a plain query counts every row once for each run.',
  ],
  'soft-delete': [
    'Deleted rows stay in the table',
    'A deleted row stays and is marked as deleted, so a plain query still counts it.',
  ],
} as const;

function keptCause({ route }: VerifiedTable, what: keyof typeof KEPT): Cause {
  const tool = toolOf(route.tool);
  const [title, message] = KEPT[what];
  return {
    id: `${route.recording ? 'recording' : tool.id}.${what}`,
    title,
    message,
    verdict: 'reshaped',
    reach: 'ordinary',
    fix: { text: 'Read the table through a view of its current rows, such as the one that typeatlas plan writes.' },
    evidence: tool.source ?? tool.page ?? tool.status(route).evidence,
  };
}

/** The tool's own columns never hold a word such as NULL as text. */
const textIn =
  ({ cells }: ExportColumn): TextAt =>
  (row) =>
    cells.writtenAt(row) === WRITTEN.text || cells.writtenAt(row) === WRITTEN.string ? cells.textAt(row) || null : null;

function ownColumn({ columns }: ArrivedExport, own: OwnColumn): TextAt | undefined {
  const [name, field] = typeof own === 'string' ? [own] : own;
  const [flat, whole] = matchNames(
    [[own].flat().join('_'), name],
    columns.map((column) => column.name),
  ).map((at) => columns[at ?? -1]);
  if (flat || !whole || field === undefined) return flat && textIn(flat);
  return (row) => {
    const document = jsonIn(textIn(whole)(row) ?? '');
    const members = document?.kind === 'object' ? document.members : [];
    const value = members.find(([key]) => key.toLowerCase() === field.toLowerCase())?.[1];
    return !value || value.kind === 'null' ? null : value.kind === 'string' ? value.value : printJson(value);
  };
}

/** A text that sorts as the number or the time does. */
function sortable(text: string | null): string {
  const [, digits, fraction = ''] = /^(\d+)(\.\d+)?$/.exec(text ?? '') ?? [];
  if (digits) return digits.padStart(40, '0') + fraction.replace(/\.?0*$/, '');
  return text === null ? '' : valueKey({ scalar: 'timestamp', array: false }, text);
}

function deleteTest(table: VerifiedTable, read: ArrivedExport): ((row: number) => boolean) | undefined {
  const { deletes } = table.plan.rows;
  if (table.route.recording?.tables.delete?.outcome === 'marked') {
    // The recording saw a mark in one of the usual columns, and does not name it.
    const added = read.columns.filter(({ name }) => table.columns.every(({ arrivesAs }) => arrivesAs !== name));
    return (row) => isMarkedDeleted(new Map(added.map((own) => [own.name, { type: '', text: textIn(own)(row) }])));
  }
  if (typeof deletes === 'string') return undefined;
  const { when } = deletes;
  const markAt = ownColumn(read, deletes.column);
  if (!markAt) return undefined;
  if (when === 'not-null') return (row) => markAt(row) !== null;
  return (row) => (when === 'true' ? /^(?:t|true|1)$/i.test(markAt(row) ?? '') : when.includes(markAt(row) ?? ''));
}

/** `sameRow` says whether two rows have the same values in the source's columns. */
export function versionsIn(
  table: VerifiedTable,
  read: ArrivedExport,
  sameRow: (a: number, b: number) => boolean,
): Versions {
  const { updates } = table.plan.rows;
  const isCopied = typeof updates === 'object' && 'copy' in updates;
  const ordering = typeof updates === 'string' ? [] : 'copy' in updates ? [updates.copy] : updates.newest;
  const orderAt = ordering.flatMap((own) => ownColumn(read, own) ?? []);
  const isOrdered = orderAt.length > 0 && orderAt.length === ordering.length;
  const rankOf = (row: number): string => orderAt.map((textAt) => sortable(textAt(row))).join('\0');
  const [old, deleted] = [keptCause(table, isCopied ? 'earlier-copy' : 'old-version'), keptCause(table, 'soft-delete')];
  const isDeleted = deleteTest(table, read) ?? ((): boolean => false);
  const greatest = (a: string, b: string): string => (a > b ? a : b);
  let lastCopy = '';
  for (let row = 0; isCopied && isOrdered && row < read.rows; row++) lastCopy = greatest(lastCopy, rankOf(row));
  const unchecked: string[] = [];
  const isUnordered = typeof updates === 'object' && !isOrdered;
  const doubt = ordering.length
    ? `Some keys come more than once, and the export lacks ${ordering.map((own) => [own].flat().join('.')).join(', ')}, which would show whether those rows are old versions.`
    : 'Some rows have several versions, and no column says which is newest. The one most like the source was compared.';

  return {
    unordered: isUnordered && !ordering.length ? old : undefined,
    deleted,
    unchecked,
    causesOf(rows) {
      const marks = rows.map((row) => (isDeleted(row) ? deleted : undefined));
      if (isUnordered && rows.length > 1) unchecked[0] = doubt;
      if (!isOrdered || (rows.length === 1 && !isCopied)) return marks;
      const ranks = rows.map(rankOf);
      const newest = isCopied ? lastCopy : ranks.reduce(greatest);
      const first = rows[ranks.indexOf(newest)] as number;
      // A change that was delivered twice has the same version twice.
      const isRepeat = (row: number): boolean => !isCopied && row !== first && !isDeleted(first) && sameRow(row, first);
      return rows.map((row, at) => (ranks[at] === newest ? (marks[at] ?? (isRepeat(row) ? old : undefined)) : old));
    },
  };
}
