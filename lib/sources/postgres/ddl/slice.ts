import type { Footprint } from './footprint';

type Kind = 'relations' | 'types';
const KINDS: readonly Kind[] = ['relations', 'types'];

/** The footprints of a script's statements, by the names in them. */
export class Mentions {
  readonly relations = new Map<string, Footprint[]>();
  readonly types = new Map<string, Footprint[]>();
  readonly shared = new Set<Footprint>();

  add(footprint: Footprint): void {
    if (footprint.shared) this.shared.add(footprint);
    for (const kind of KINDS) {
      for (const name of footprint[kind]) {
        const list = this[kind].get(name);
        if (!list) this[kind].set(name, [footprint]);
        else if (list[list.length - 1] !== footprint) list.push(footprint);
      }
    }
  }

  remove(footprints: ReadonlySet<Footprint>): void {
    for (const footprint of footprints) this.shared.delete(footprint);
    for (const kind of KINDS) {
      for (const name of new Set([...footprints].flatMap((footprint) => footprint[kind]))) {
        const rest = this[kind].get(name)?.filter((footprint) => !footprints.has(footprint));
        if (rest?.length) this[kind].set(name, rest);
        else this[kind].delete(name);
      }
    }
  }
}

/** Statements that can be run apart from the rest: with each come all that share a name with it, but for a type's. */
export class Slice {
  /** The earlier footprints of the statements that are to be run. */
  readonly taken = new Set<Footprint>();
  /** Every statement that mentions one of these names is taken. */
  readonly claimed = new Set<string>();
  private readonly waiting: Footprint[] = [];
  /** Statements that declare several names, which may be one type's before and after. */
  private readonly aliases: (readonly string[])[] = [];

  constructor(private readonly mentions: Mentions) {}

  take(footprint: Footprint): void {
    if (this.taken.has(footprint)) return;
    this.taken.add(footprint);
    this.follow(footprint);
  }

  /** Goes on from a footprint that is new, and so is not among the mentions. */
  follow(footprint: Footprint): void {
    this.waiting.push(footprint);
  }

  claim(name: string): void {
    if (this.claimed.has(name)) return;
    this.claimed.add(name);
    for (const kind of KINDS) for (const footprint of this.mentions[kind].get(name) ?? []) this.take(footprint);
  }

  /** Takes all that hangs together with what it has. Gives how many statements that makes. */
  close(): number {
    let size: number;
    do {
      for (let next = this.waiting.pop(); next; next = this.waiting.pop()) this.visit(next);
      size = this.claimed.size;
      for (const names of this.aliases) {
        if (names.some((name) => this.claimed.has(name))) for (const name of names) this.claim(name);
      }
    } while (this.claimed.size > size);
    return this.taken.size;
  }

  private visit({ relations, types, shared }: Footprint): void {
    for (const name of relations) this.claim(name);
    // A table of that name would be the type, or hide it.
    for (const name of types) if (this.mentions.relations.has(name)) this.claim(name);
    if (shared && shared.declared.length > 1) this.aliases.push(shared.declared);
  }
}
