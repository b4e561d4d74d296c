import { InputError } from '../errors';
import type { Setting } from './tool';

/** A setting that is off by default and changes types. */
export function switchSetting(name: string, description: string): Setting {
  return { name, description, choices: ['false', 'true'], default: 'false', scope: 'type' };
}

/** A setting that changes types and takes a number from 1 to `most`. */
export function wholeNumberSetting(name: string, description: string, usual: number, most: number): Setting {
  const check = (value: string): void => {
    if (!/^[1-9]\d*$/.test(value) || Number(value) > most)
      throw new InputError(`${name} takes a whole number from 1 to ${most}, not "${value}".`);
  };
  return { name, description, check, default: String(usual), scope: 'type' };
}

/** A description alone stands for a switch that is off by default. The default of a list is its first choice. */
type SettingRow = string | (Pick<Setting, 'description'> & Partial<Setting>);

/** Settings by name that share a scope and, if `to` is given, their destinations. */
export function settingsFor(
  scope: Setting['scope'],
  to: Setting['to'],
  rows: Readonly<Record<string, SettingRow>>,
): Setting[] {
  return Object.entries(rows).map(([name, row]) => {
    const own: SettingRow = typeof row === 'string' ? { description: row } : row;
    const choices = own.check ? undefined : (own.choices ?? ['false', 'true']);
    return { name, scope, to, choices, default: choices?.[0] ?? '', ...own };
  });
}
