import { plainPrinter } from '../../model/plain';
import { print } from '../../rules/rule';
import { type Storage, taking } from '../store';

/** A column that holds every value of the source types whose name matches. */
export function holdsAll(names: RegExp): Storage {
  return taking(names, ({ source }) => print(plainPrinter(source)));
}

export const BOOLEAN = holdsAll(/^bool$/);
export const UUID = holdsAll(/^uuid$/);
