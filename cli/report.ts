import { InputError } from '../lib/errors';
import type { Problem } from '../lib/model/catalog';
import { type Cell, csvLines, jsonText, markdownList, markdownTableLines } from '../lib/review/exports/escape';
import type { Verdict } from '../lib/rules/verdict';
import type { Format } from './options';

export type Output = string | Iterable<string>;

/** What a command found. Only the format that is asked for is worked out. */
export interface Report {
  readonly formats: Partial<Record<Format, () => Output>>;
  /** What `--fail-on` is held against. */
  readonly verdict: Verdict;
  /** Why the exit status is 1 with or without `--fail-on`. */
  readonly failure?: string;
  /** Something was not checked at all, so `--fail-on` fails at every level. This says what. */
  readonly unchecked?: string;
  /** Input that could not be read, and is not accepted. */
  readonly problems?: readonly Problem[];
  /** For standard error; they do not change the exit status. */
  readonly remarks?: readonly string[];
}

export function json(value: unknown): string {
  return `${jsonText(value, 2)}\n`;
}

/** The same rows as CSV and as Markdown. `notes` are sentences about the whole report. */
export function tabular(
  header: readonly string[],
  rows: () => Iterable<readonly Cell[]>,
  notes: readonly string[] = [],
): Report['formats'] {
  return {
    csv: () => csvLines(header, rows(), notes),
    *markdown() {
      if (notes.length) yield `${markdownList(notes)}\n\n`;
      for (const line of markdownTableLines(header, rows())) yield `${line}\n`;
    },
  };
}

export function outputOf({ formats }: Report, format: Format): Output {
  const print = formats[format];
  if (!print)
    throw new InputError(`There is no ${format} format for this. Choices: ${Object.keys(formats).join(', ')}.`);
  return print();
}
