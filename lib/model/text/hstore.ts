import { quotedEnd, unescapeQuoted } from './array';

export interface HstorePair {
  readonly key: string;
  readonly value: string | null;
}

/** Reads an hstore that Postgres accepts, as printed or as typed. Duplicate keys are all returned, in order. */
export function parseHstore(text: string): HstorePair[] {
  const pairs: HstorePair[] = [];
  let at = 0;
  const skip = (filler: RegExp): void => {
    while (at < text.length && filler.test(text.charAt(at))) at++;
  };
  const word = (ends: RegExp): { text: string; quoted: boolean } => {
    const start = at;
    if (text[at] === '"') {
      at = quotedEnd(text, at);
      return { text: unescapeQuoted(text.slice(start + 1, at - 1)), quoted: true };
    }
    do at += text[at] === '\\' ? 2 : 1;
    while (at < text.length && !ends.test(text.charAt(at)));
    return { text: unescapeQuoted(text.slice(start, at)), quoted: false };
  };
  for (skip(/[ \t-\r]/); at < text.length; skip(/[ \t-\r]/)) {
    const key = word(/[ \t-\r=]/).text;
    at = text.indexOf('=>', at) + 2;
    if (at === 1) break;
    skip(/[ \t-\r]/);
    const value = word(/[ \t-\r,]/);
    pairs.push({ key, value: !value.quoted && value.text.toLowerCase() === 'null' ? null : value.text });
    skip(/[ \t-\r]/);
    at++;
  }
  return pairs;
}
