import { InputError } from '../../../errors';
import { bracketDepth, checkDepth, checkSize, LIMITS } from '../../../limits';
import { baseName, type PgType, underlying } from '../../../model/types';
import { exceedsBytes } from '../../../text';
import { baseNamesIn } from './parts';

const LONE_SURROGATE = /\p{Surrogate}/u;
const SUSPECT = /[\0\ud800-\udfff]/;

/** Types whose input functions recurse on brackets. */
const BRACKETED = new Set(['json', 'jsonb', 'jsonpath', 'tsquery', 'ltxtquery', 'geometry', 'geography']);

function depthOf(text: string, type: PgType): number {
  const name = baseName(type);
  if (baseNamesIn(type).some((part) => BRACKETED.has(part))) return bracketDepth(text, !!name?.startsWith('json'));
  return underlying(type).kind === 'array' ? bracketDepth(text, true) : 0;
}

/** Why a value must not be handed to Postgres at all, if so. */
export function refusalOf(text: string, type: PgType): string | undefined {
  if (text.length > LIMITS.depth) {
    try {
      if (exceedsBytes(text, LIMITS.valueBytes)) checkSize('valueBytes', Number.POSITIVE_INFINITY, 'The value');
      checkDepth(depthOf(text, type), 'The value');
    } catch (error) {
      if (error instanceof InputError) return error.message;
      throw error;
    }
  }
  if (!SUSPECT.test(text)) return undefined;
  if (text.includes('\0')) return 'The value holds a NUL character (0x00), which Postgres accepts in no text.';
  return LONE_SURROGATE.test(text)
    ? 'The value holds half of a surrogate pair, which is not valid Unicode.'
    : undefined;
}
