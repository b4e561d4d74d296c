import { InputError } from '../errors';
import { checkSize } from '../limits';
import { genericType, type SourceType } from '../model/types';
import type { PinnedReading, Postgres, ReadOptions } from '../sources/postgres/values';
import { refusalOf } from '../sources/postgres/values/guard';
import { type Literal, readLiteral } from '../sources/postgres/values/literal';
import { sourceOfType } from '../sources/registry';
import { utf8 } from '../text';

export interface EnteredOptions extends ReadOptions {
  /** Take the text as it is, even where it looks like a SQL literal. */
  readonly raw?: boolean;
}

export type EnteredReading = PinnedReading & Pick<Literal, 'how'>;

/** A value as a user enters it, read by its own source system. `read` is called for a Postgres type only. */
export async function readEntered(
  read: Postgres['read'],
  given: SourceType,
  entered: string | null,
  { raw, timeZone, notNull }: EnteredOptions = {},
): Promise<EnteredReading> {
  if (entered !== null) checkSize('valueBytes', utf8(entered).length, 'The value');
  const { readValue } = sourceOfType(given);
  if (readValue) {
    const reading = entered === null ? { text: null } : readValue(given, entered);
    if (reading.text === null && notNull) throw new InputError('A NOT NULL column refuses NULL.');
    return reading;
  }
  const type = genericType(given);
  const { text, how }: Literal = entered === null || raw ? { text: entered } : readLiteral(entered, type);
  const tooMuch = text === null ? undefined : refusalOf(text, type);
  if (tooMuch) throw new InputError(tooMuch);
  try {
    return { ...(await read(type, text, { timeZone, notNull })), how };
  } catch (error) {
    throw error instanceof InputError
      ? new InputError(`Postgres refuses this: ${error.message}${how ? `\n${how}` : ''}`)
      : error;
  }
}
