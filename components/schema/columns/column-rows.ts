import { leadingFindings, type TypeAnswer } from '../../../lib/answers/type-answer';
import { remember } from '../../../lib/remember';
import { placeName } from '../../../lib/review/choices';
import type { ReviewedColumn } from '../../../lib/review/model';
import type { Verdict } from '../../../lib/rules/verdict';

export interface ColumnFilter {
  readonly search: string;
  /** None for all. */
  readonly verdicts: readonly Verdict[];
  readonly differing: boolean;
}

/** The titles of the findings that its verdict rests on. */
export const findingsText = remember(({ answers }: TypeAnswer): string => {
  const ordinary = leadingFindings(answers).filter(({ reach }) => reach === 'ordinary');
  return ordinary.map(({ title }) => title).join('; ');
});

/** Whether a text has every word of a search, in any letter case. */
export function matcherOf(search: string): (text: string) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (text) => {
    const lower = words.length ? text.toLowerCase() : '';
    return words.every((word) => lower.includes(word));
  };
}

export function filterColumns(columns: ReviewedColumn[], filter: ColumnFilter): ReviewedColumn[] {
  const { search, verdicts, differing } = filter;
  const matches = matcherOf(search);
  return columns.filter((column) => {
    const { answer, type, arrivesAs } = column;
    if (verdicts.length && !verdicts.includes(answer.verdict)) return false;
    if (differing && !answer.disagreements.length) return false;
    return (
      !search || matches(`${placeName(column)} ${arrivesAs} ${answer.sourceType} ${type ?? ''} ${findingsText(answer)}`)
    );
  });
}
