import type { Node } from 'libpg-query';

export interface Source {
  readonly file: string;
  readonly text: string;
  readonly lineAt: (offset: number) => number;
}

/** A statement and its place. */
export interface Step {
  readonly node: Node;
  readonly source: Source;
  readonly start: number;
  readonly end: number;
  /** Its problem is not to be reported. */
  readonly muted: boolean;
  /** How many of the problems in parsing come before it. */
  readonly reported: number;
}

/** The statements of some files, parsed but not run. */
export interface Outline {
  /** Undefined stands where a session ends. */
  readonly steps: (Step | undefined)[];
  /** The files hold more than statements for one database, so the steps do not tell the whole story. */
  tangled: boolean;
}

const textOf = ({ source, start, end }: Step): string => source.text.slice(start, end);

/** How many steps are unchanged at the start, and at the end. */
export function unchanged(before: Outline['steps'], after: Outline['steps']): [head: number, tail: number] {
  const same = (a?: Step, b?: Step): boolean => (a && b ? a.node === b.node || textOf(a) === textOf(b) : a === b);
  const most = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < most && same(before[head], after[head])) head++;
  while (head + tail < most && same(before[before.length - 1 - tail], after[after.length - 1 - tail])) tail++;
  return [head, tail];
}
