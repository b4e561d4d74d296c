import type { Evidence } from '../../rules/cause';
import { type Verdict, worst } from '../../rules/verdict';
import { formatType } from '../../sources/postgres/format-type';
import { type ConflictFinding, harmOf } from './conflict-harm';
import { CONFLICT_TYPES, type ConflictType, parseSide, type Side } from './conflict-sides';
import { PAGE } from './evidence';

export interface Conflict {
  /** The two types in the order given, under the rules' names. */
  readonly between: readonly [string, string];
  /** The winner; null where its docs do not decide. */
  readonly type: string | null;
  /** The worst ordinary finding. */
  readonly verdict: Verdict;
  readonly findings: readonly ConflictFinding[];
  readonly source: string;
  readonly evidence: readonly Evidence[];
  /** The winner or the verdict rests on an unconfirmed fact: see `caveat` and each finding's own `unconfirmed`. */
  readonly unconfirmed?: true;
  readonly caveat?: string;
}

const WHOLE = ['BOOLEAN', 'SMALLINT', 'INTEGER', 'BIGINT'] as const;

/** The rules in its docs, which are taken to hold in either direction. */
const BEATS: ReadonlyMap<string, readonly ConflictType[] | 'all'> = new Map<
  ConflictType,
  readonly ConflictType[] | 'all'
>([
  ['TIMESTAMP', ['DATE']],
  ['SMALLINT', WHOLE.slice(0, 1)],
  ['INTEGER', WHOLE.slice(0, 2)],
  ['BIGINT', WHOLE.slice(0, 3)],
  ['DECIMAL', WHOLE],
  ['DOUBLE PRECISION', WHOLE],
  ['REAL', [...WHOLE, 'DECIMAL', 'DOUBLE PRECISION']],
  ['FLOAT', [...WHOLE, 'DECIMAL', 'DOUBLE PRECISION', 'REAL']],
  ['VARCHAR', 'all'],
  ['OBJECT', 'all'],
]);

function beats(a: Side, b: Side): boolean {
  const losers = BEATS.get(a.name) ?? [];
  return losers === 'all' || losers.some((name) => name === b.name);
}

function open(id: string, title: string, message: string): ConflictFinding[] {
  const fix = { text: 'Add a new column of the new type instead, or try the change on a copy of the table first.' };
  return [{ id: `rivery.conflict-${id}`, title, verdict: 'unknown', reach: 'ordinary', message, fix, evidence: PAGE }];
}

function decide(a: Side, b: Side): Pick<Conflict, 'type' | 'findings'> {
  if (a.name === b.name) {
    const differ = /^(?:DECIMAL|TIMESTAMP)$/.test(a.name) && formatType(a.model) !== formatType(b.model);
    const message = `Both are ${a.name}, and its docs do not say which of the two declarations the column takes.`;
    return { type: a.name, findings: differ ? open('declaration', 'The declarations differ', message) : [] };
  }
  if (beats(a, b) && beats(b, a)) {
    const message = 'Its docs say of both VARCHAR and OBJECT that it overrides every other type.';
    return { type: null, findings: open('contradictory', 'Both are said to win', message) };
  }
  if (beats(a, b)) return { type: a.name, findings: harmOf(a, b) };
  if (beats(b, a)) return { type: b.name, findings: harmOf(b, a) };
  const pair = [a.name, b.name].sort().join(' against ');
  return { type: null, findings: open('undecided', 'No rule decides it', `Its docs have no rule for ${pair}.`) };
}

export function conflictBetween(a: Side, b: Side): Conflict {
  const { type, findings } = decide(a, b);
  const counted = findings.filter(({ reach }) => reach === 'ordinary');
  const caveat = [...new Set([a.unconfirmed, b.unconfirmed])].filter(Boolean).sort().join(' ') || undefined;
  return {
    between: [a.name, b.name],
    type,
    verdict: worst(counted),
    findings,
    source: `${PAGE.label} ${PAGE.url}`,
    evidence: [PAGE],
    unconfirmed: caveat || counted.some(({ unconfirmed }) => unconfirmed) ? true : undefined,
    caveat,
  };
}

/** The type that Rivery gives a column whose source changed between two types, under its own names or Postgres's. */
export function resolveConflict(a: string, b: string): Conflict {
  return conflictBetween(parseSide(a), parseSide(b));
}

/** Every pair of the types that the rules name: `cells[row][column]`. */
export function conflictGrid(): { types: readonly string[]; cells: Conflict[][] } {
  const sides = CONFLICT_TYPES.map(parseSide);
  return { types: CONFLICT_TYPES, cells: sides.map((a) => sides.map((b) => conflictBetween(a, b))) };
}
