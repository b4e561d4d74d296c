import { jsonString } from '../../../formats/json-records';
import { parseJson, printJson } from '../../../model/text/json';
import { UNKNOWN } from '../../../rules/rule';
import { UNPROMISED } from './causes';
import type { Classified } from './classify';
import type { Lander, Landing } from './landing';
import { readForColumn } from './layouts';
import type { ColumnKind } from './schema';

const MISFIT: Landing = { result: UNKNOWN, causes: [UNPROMISED], misfit: true };

/** A string's content, or other JSON without its spaces. No digit, key order or layout changes. */
function asWritten(raw: string): string {
  if (raw.startsWith('"')) return jsonString(raw);
  return /\s/.test(raw) ? printJson(parseJson(raw)) : raw;
}

function fits(kind: ColumnKind, declared: boolean, raw: string, { documented: own }: Classified): boolean {
  if (own === kind) return true;
  if (kind === 'string') return declared || raw.startsWith('"');
  if (kind === 'float' || kind === 'decimal') return own === 'int' || own === 'float';
  if (!declared || !/^(?:datetime|timestamp)/.test(kind)) return false;
  return own === 'datetime' || (own === 'string' && readForColumn(jsonString(raw))?.year !== undefined);
}

/** The page's promise: a value of the column's kind arrives as it was written. Of any other value it says nothing. */
export function pageLander(kind: ColumnKind, declared: boolean): Lander {
  return (raw, own) => (fits(kind, declared, raw, own) ? { result: asWritten(raw), causes: [] } : MISFIT);
}
