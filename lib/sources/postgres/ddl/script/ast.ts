import type { Node, RangeVar } from 'libpg-query';

type KeysOf<T> = T extends unknown ? keyof T : never;
export type Tag = KeysOf<Node>;
export type Body<T extends Tag> = Extract<Node, Record<T, unknown>>[T];

/** A name as a statement writes it. */
export interface Name {
  readonly schema?: string;
  readonly name: string;
}

/** The node's content, if it is of this kind. */
export function pick<T extends Tag>(node: Node | undefined, tag: T): Body<T> | undefined {
  return (node as Partial<Record<T, Body<T>>> | undefined)?.[tag];
}

export function pickAll<T extends Tag>(nodes: readonly Node[] | undefined, tag: T): Body<T>[] {
  const found: Body<T>[] = [];
  for (const node of nodes ?? []) {
    const body = pick(node, tag);
    if (body) found.push(body);
  }
  return found;
}

/** The nodes of one kind at any depth. It keeps its own stack, since a long sum is as deep as it is long. */
export function findAll<T extends Tag>(root: unknown, tag: T): Body<T>[] {
  const found: Body<T>[] = [];
  const pending = [root];
  while (pending.length) {
    const value = pending.pop();
    if (typeof value !== 'object' || value === null) continue;
    if (tag in value) found.push((value as Record<T, Body<T>>)[tag]);
    for (const child of Object.values(value)) if (typeof child === 'object') pending.push(child);
  }
  return found.reverse();
}

export function strings(nodes: readonly Node[] | undefined): string[] {
  return nodes?.map((node) => pick(node, 'String')?.sval ?? '') ?? [];
}

export function lastString(nodes: readonly Node[] | undefined): string {
  return pick(nodes?.at(-1), 'String')?.sval ?? '';
}

/** The text of a constant, under any casts. */
export function constant(node: Node | undefined): string | undefined {
  const value = pick(uncast(node), 'A_Const');
  if (value?.ival) return String(value.ival.ival ?? 0);
  if (value?.boolval) return String(value.boolval.boolval ?? false);
  return value?.sval ? (value.sval.sval ?? '') : value?.fval?.fval;
}

export function uncast(node: Node | undefined): Node | undefined {
  let inner = node;
  while (inner && 'TypeCast' in inner) inner = inner.TypeCast.arg;
  return inner;
}

export function relationName(relation: RangeVar | undefined): Name {
  return { schema: relation?.schemaname, name: relation?.relname ?? '' };
}

export function listName(parts: readonly Node[] | undefined): Name {
  return { schema: pick(parts?.at(-2), 'String')?.sval, name: lastString(parts) };
}

/** The name of what a DROP or an ALTER acts on, which the grammar gives in three shapes. */
export function objectName(node: Node | undefined): Name {
  return listName(pick(node, 'List')?.items ?? pick(node, 'TypeName')?.names ?? (node && [node]));
}

export function option(options: readonly Node[] | undefined, name: string): Node | undefined {
  return pickAll(options, 'DefElem').find((element) => element.defname === name)?.arg;
}

/** The columns that an expression reads. */
export function columnsIn(expression: unknown): string[] {
  return expression ? findAll(expression, 'ColumnRef').map((reference) => lastString(reference.fields)) : [];
}
