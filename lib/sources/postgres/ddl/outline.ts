import type { Node } from 'libpg-query';

export interface Source {
  readonly file: string;
  readonly text: string;
  readonly lineAt: (offset: number) => number;
}

/** What a run of statements has in common. */
export interface Passage {
  readonly source: Source;
  /** Their problems are not to be reported. */
  readonly muted: boolean;
  /** How many of the problems in parsing come before them. */
  readonly reported: number;
}

/** The statements of some files, parsed but not run. It is made anew after each edit, so it has no object for each. */
export class Outline {
  /** Undefined stands where a session ends. */
  readonly nodes: (Node | undefined)[] = [];
  /** The files hold more than statements for one database, so the nodes do not tell the whole story. */
  tangled = false;
  /** For each node, where its text starts and where it ends. */
  private readonly bounds: number[] = [];
  private readonly passages: (Passage | undefined)[] = [];

  add(node: Node, start: number, end: number, passage: Passage): void {
    this.nodes.push(node);
    this.bounds.push(start, end);
    this.passages.push(passage);
  }

  endSession(): void {
    this.nodes.push(undefined);
    this.bounds.push(0, 0);
    this.passages.push(undefined);
  }

  placeOf(at: number): (Passage & { readonly start: number }) | undefined {
    const passage = this.passages[at];
    return passage && { ...passage, start: this.bounds[2 * at] ?? 0 };
  }

  /** How many of an earlier outline's statements are unchanged at the start, and at the end. */
  unchangedFrom(before: Outline): [head: number, tail: number] {
    const same = (was: number, at: number): boolean =>
      before.nodes[was] === this.nodes[at] || before.textOf(was) === this.textOf(at);
    const [earlier, now] = [before.nodes.length, this.nodes.length];
    const most = Math.min(earlier, now);
    let head = 0;
    let tail = 0;
    while (head < most && same(head, head)) head++;
    while (head + tail < most && same(earlier - 1 - tail, now - 1 - tail)) tail++;
    return [head, tail];
  }

  private textOf(at: number): string | undefined {
    return this.passages[at]?.source.text.slice(this.bounds[2 * at], this.bounds[2 * at + 1]);
  }
}
