import { InputError } from './errors';

const MB = 1024 * 1024;

export const LIMITS = {
  inputBytes: 256 * MB,
  valueBytes: 32 * MB,
  linkBytes: 32 * MB,
  depth: 1000,
} as const;

const SUBJECTS = { inputBytes: 'input', valueBytes: 'one value', linkBytes: 'a link once unpacked' } as const;

/** `what` opens the sentence: "schema.sql", "The value". */
export function checkSize(limit: keyof typeof SUBJECTS, bytes: number, what: string): void {
  if (bytes > LIMITS[limit]) {
    throw new InputError(`${what} is over the limit of ${LIMITS[limit] / MB} MB for ${SUBJECTS[limit]}.`);
  }
}

/** How deeply a text's brackets nest. Counting stops once it is over the limit. */
export function bracketDepth(text: string, skipStrings: boolean): number {
  let depth = 0;
  let deepest = 0;
  let quoted = false;
  for (let at = 0; at < text.length && deepest <= LIMITS.depth; at++) {
    const character = text[at];
    if (character === '\\') at++;
    else if (character === '"') quoted = skipStrings && !quoted;
    else if (quoted) continue;
    else if (character === '[' || character === '{' || character === '(') deepest = Math.max(deepest, ++depth);
    else if (character === ']' || character === '}' || character === ')') depth--;
  }
  return deepest;
}

export function checkDepth(depth: number, what: string): void {
  if (depth > LIMITS.depth) throw new InputError(`${what} is over the limit of 1,000 levels of nesting.`);
}

export function checkDeclaration(declaration: string): void {
  if (declaration.length > 1000) throw new InputError('A type declaration can have at most 1,000 characters.');
}
