import type { Json } from '../model/text/json';
import { isIntegerUpTo } from './columns/json';

type Field = 'boolean' | 'long' | 'float' | 'date' | 'text' | 'object';

const MAX_DEPTH = 20;
const ISO_DATE =
  /^\d{4}-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01])(?:T\d\d(?::\d\d(?::\d\d(?:[.,]\d{1,9})?)?)?(?:Z|[+-]\d\d(?::?\d\d)?)?)?)?$/;
const SLASHED_DATE = /^\d{4}\/\d\d\/\d\d(?: \d\d:\d\d:\d\d)?$/;
const NUMERIC = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

const isDate = (text: string): boolean => ISO_DATE.test(text) || SLASHED_DATE.test(text);

type Leaf = Extract<Json, { kind: 'boolean' | 'number' | 'string' }>;

function detect(leaf: Leaf): Field {
  if (leaf.kind === 'string') return isDate(leaf.value) ? 'date' : 'text';
  if (leaf.kind === 'boolean') return 'boolean';
  return /[.e]/i.test(leaf.text) ? 'float' : 'long';
}

function accepts(field: Field, leaf: Leaf): boolean {
  const text = leaf.kind === 'string' ? leaf.value : leaf.text;
  const numeric = text.length < 400 && NUMERIC.test(text);
  switch (field) {
    case 'text':
      return true;
    case 'object':
      return false;
    case 'boolean':
      return text === 'true' || text === 'false' || text === '';
    case 'date':
      // A number is read as milliseconds since 1970.
      return isDate(text) || numeric;
    case 'float':
      return text === '' || (numeric && Number.isFinite(Math.fround(Number(text))));
    case 'long':
      return text === '' || isIntegerUpTo(text, 2n ** 63n - 1n) || (numeric && Math.abs(Number(text)) < 2 ** 63);
  }
}

/**
 * One column's dynamic mapping. The result takes that column's value in each document in turn, and says whether
 * Elasticsearch rejects the document. A rejected document leaves the mapping as it was.
 */
export function startMapping(): (value: Json) => boolean {
  const fields = new Map<string, Field>();
  return (value) => {
    const added = new Map<string, Field>();
    const fieldAt = (path: string, first: Field): Field => {
      const known = fields.get(path) ?? added.get(path);
      if (!known) added.set(path, first);
      return known ?? first;
    };
    const fits = (node: Json, path: string, depth: number): boolean => {
      if (node.kind === 'null') return true;
      if (node.kind === 'array') return node.items.every((item) => fits(item, path, depth));
      if (node.kind !== 'object') return accepts(fieldAt(path, detect(node)), node);
      if (fieldAt(path, 'object') !== 'object' || depth >= MAX_DEPTH) return false;
      return node.members.every(([key, member]) => {
        // A dotted key stands for nested objects.
        const [first = '', ...rest] = key.split('.');
        const inner: Json = rest.length ? { kind: 'object', members: [[rest.join('.'), member]] } : member;
        return first.trim() !== '' && fits(inner, `${path}.${first}`, depth + 1);
      });
    };
    if (!fits(value, '', 1)) return true;
    for (const [path, field] of added) fields.set(path, field);
    return false;
  };
}
