import { distance } from 'fastest-levenshtein';
import { InputError } from './errors';

/** The choice that a mistyped word most likely meant, if any is near. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typed = word.toLowerCase().slice(0, 100);
  let best: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const choice of choices) {
    const name = choice.toLowerCase();
    // Of two that are equally near, the one with every typed letter wins: "timestampz" meant timestamptz.
    const steps = distance(typed, name) + ([...typed].every((letter) => name.includes(letter)) ? 0 : 0.5);
    if (steps < least) [best, least] = [choice, steps];
  }
  return best ?? choices.find((choice) => typed.length > 2 && choice.toLowerCase().includes(typed));
}

/** The choice that `word` names in any letter case, or an error with a suggestion and the choices. */
export function choose<T extends string>(what: string, word: string, choices: readonly T[]): T {
  const match = choices.find((choice) => choice.toLowerCase() === word.toLowerCase());
  if (match !== undefined) return match;
  const near = nearest(word, choices);
  const hint = near ? ` Did you mean "${near}"?` : '';
  const list = choices.length ? ` Choices: ${choices.join(', ')}.` : ' There are none to choose from.';
  throw new InputError(`Unknown ${what} "${word}".${hint}${list}`);
}
