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
