import { jsonString } from '../../../formats/json-records';
import { type Layout, readTemporal, type TemporalKind } from './layouts';

/** `invalid` is Artie's word for a column that has shown only nulls. */
export type InferredKind = 'invalid' | 'bool' | 'int' | 'float' | 'string' | 'struct' | 'array' | TemporalKind;

/** What one value makes of a new column. */
export interface Classified {
  /** As the page has it. */
  readonly documented: InferredKind;
  /** As today's source has it: no integers and no dates. */
  readonly implemented: InferredKind;
  readonly layout?: Layout;
}

const both = (kind: InferredKind): Classified => ({ documented: kind, implemented: kind });
const NULL = both('invalid');
const BOOL = both('bool');
const FLOAT = both('float');
const STRING = both('string');
const STRUCT = both('struct');
const ARRAY = both('array');
const INT: Classified = { documented: 'int', implemented: 'float' };

/** Whether a string holds a JSON object or array. The brackets are tested first, since a failed parse is slow. */
function holdsJson(text: string): boolean {
  const trimmed = text.trim();
  const close = trimmed[0] === '{' ? '}' : trimmed[0] === '[' ? ']' : undefined;
  if (close === undefined || !trimmed.endsWith(close)) return false;
  try {
    JSON.parse(trimmed);
    return true;
  } catch {
    return false;
  }
}

/** `raw` is one valid JSON value, as it was written. */
export function classify(raw: string): Classified {
  switch (raw[0]) {
    case 'n':
      return NULL;
    case 't':
    case 'f':
      return BOOL;
    case '{':
      return STRUCT;
    case '[':
      return ARRAY;
    case '"': {
      const text = jsonString(raw);
      const layout = readTemporal(text)?.layout;
      if (layout) return { documented: layout.kind, implemented: 'string', layout };
      return holdsJson(text) ? STRUCT : STRING;
    }
    default:
      return /[.eE]/.test(raw) ? FLOAT : INT;
  }
}
