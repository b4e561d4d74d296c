import { jsonString } from '../../../formats/json-records';
import { type Layout, readTemporal, type TemporalKind } from './layouts';

/** `invalid` is Artie's word for a column that has shown only nulls. */
export type InferredKind = 'invalid' | 'bool' | 'int' | 'float' | 'string' | 'struct' | 'array' | TemporalKind;

/** What one value makes of a new column. */
export interface Classified {
  /** According to its docs. */
  readonly documented: InferredKind;
  /** According to its code, which infers no integers and no dates. */
  readonly implemented: InferredKind;
  readonly layout?: Layout;
}

const both = (kind: InferredKind): Classified => ({ documented: kind, implemented: kind });

const BY_FIRST_CHARACTER: Partial<Record<string, InferredKind>> = {
  n: 'invalid',
  t: 'bool',
  f: 'bool',
  '{': 'struct',
  '[': 'array',
};

/** Whether a string holds a JSON object or array. The brackets are tested first, since a failed parse is slow. */
function holdsJson(text: string): boolean {
  const trimmed = text.trim();
  if (!['{}', '[]'].includes(trimmed.charAt(0) + trimmed.slice(-1))) return false;
  try {
    JSON.parse(trimmed);
    return true;
  } catch {
    return false;
  }
}

/** `raw` is one valid JSON value, as it was written. */
export function classify(raw: string): Classified {
  const kind = BY_FIRST_CHARACTER[raw.charAt(0)];
  if (kind) return both(kind);
  if (!raw.startsWith('"')) return { documented: /[.eE]/.test(raw) ? 'float' : 'int', implemented: 'float' };
  const text = jsonString(raw);
  const layout = readTemporal(text)?.layout;
  if (layout) return { documented: layout.kind, implemented: 'string', layout };
  return both(holdsJson(text) ? 'struct' : 'string');
}
