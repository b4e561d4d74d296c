import { InputError } from '../../../errors';
import type { Token } from './scan';

export type Tokens = readonly Token[];

/** A token's text where it is a keyword or a sign; a quoted name or a string is never one. */
export function keyword(token: Token | undefined): string {
  return token?.kind === 'word' || token?.kind === 'sign' ? token.text : '';
}

/** Whether these keywords stand at a place. */
export function has(tokens: Tokens, at: number, phrase: string): boolean {
  return phrase.split(' ').every((word, offset) => keyword(tokens[at + offset]) === word);
}

/** Where a phrase first stands, or -1. */
export function find(tokens: Tokens, phrase: string): number {
  const [first] = phrase.split(' ');
  return tokens.findIndex((token, at) => token.text === first && has(tokens, at, phrase));
}

export function nameOf(token: Token | undefined): string {
  if ((token?.kind === 'name' && token.text) || (token?.kind === 'word' && /^\p{L}/u.test(token.text)))
    return token.text;
  throw new InputError(`A name is missing${token?.text ? ` before "${token.text.slice(0, 40)}"` : ''}.`);
}

export interface Reference {
  readonly schema?: string;
  readonly name: string;
  /** What follows the name. */
  readonly rest: Tokens;
}

export function referenceAt(tokens: Tokens, at: number): Reference {
  if (!has(tokens, at + 1, '.')) return { name: nameOf(tokens[at]), rest: tokens.slice(at + 1) };
  return { schema: nameOf(tokens[at]), name: nameOf(tokens[at + 2]), rest: tokens.slice(at + 3) };
}

/** Cuts a list before each token that `starts` a part. */
export function cut(tokens: Tokens, starts: (token: Token, at: number) => boolean): Token[][] {
  const parts: Token[][] = [];
  tokens.forEach((token, at) => {
    if (!parts.length || starts(token, at)) parts.push([]);
    parts.at(-1)?.push(token);
  });
  return parts;
}

/** The items between the commas of a list. */
export function itemsOf(list: Tokens = []): Token[][] {
  const isComma = (token: Token): boolean => keyword(token) === ',';
  return cut(list, isComma)
    .map((item) => item.filter((token) => !isComma(token)))
    .filter((item) => item.length);
}
