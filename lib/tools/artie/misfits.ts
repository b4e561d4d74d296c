import type { Settings } from '../tool';
import { SETTINGS } from './settings';
import type { Kind } from './types';

/** The settings of a destination that turn a value which a column of this kind cannot take into NULL. */
export function skipSettings(kind: Kind, to: string): string[] {
  const own = kind === 'int' ? 'skipBadIntegers' : /^(?:date|time)/.test(kind) ? 'skipBadTimestamps' : '';
  return SETTINGS.filter(({ name, to: only }) => (name === own || name === 'skipBadValues') && only?.includes(to)).map(
    ({ name }) => name,
  );
}

export function skipsMisfits(kind: Kind, to: string, settings: Settings): boolean {
  return skipSettings(kind, to).some((name) => settings[name] === 'true');
}

/** Whether a fraction that is sent to an integer column is cut off. */
export function cutsFractions(to: string): boolean {
  return to === 'bigquery' || to === 'clickhouse';
}
