import type { ReactNode } from 'react';
import { reinterpretedText } from '../../lib/answers/rows';
import type { RowsFormat } from '../../lib/rows';
import { count } from '../../lib/text';
import type { LineProblem } from '../editor/CodeArea';
import type { RowsResult } from '../worker/rows';

const FORMAT_NAMES: Readonly<Record<RowsFormat, string>> = {
  csv: 'CSV',
  tsv: 'TSV',
  copy: 'COPY’s text format',
  psql: 'psql’s output',
  json: 'JSON',
  sql: 'SQL, which is never run',
};

const LISTED_COLUMNS = 100;

/** What was left out and the invalid cells, by line. */
export function problemsOf({ problems, invalid, summary }: RowsResult): LineProblem[] {
  const cells = invalid.map(({ row, column, line = 1, message }) => ({
    line,
    message: `Row ${row + 1}, column ${summary.columns[column]?.name}: ${message}`,
  }));
  return [...problems, ...cells].sort((a, b) => a.line - b.line);
}

/** How the text was read. */
export function RowsNotes({ result }: { readonly result: RowsResult }): ReactNode {
  const { format, notes, problems, leftOut, invalid, summary } = result;
  const unlisted = leftOut - problems.length + summary.cells.invalid - invalid.length;
  return (
    <ul aria-label="How the rows were read" className="space-y-0.5 text-xs text-soft wrap-anywhere">
      {unlisted > 0 && <li className="font-medium text-fails">And {count(unlisted, 'more problem')}, not listed.</li>}
      <li>Read as {FORMAT_NAMES[format]}.</li>
      {summary.reinterpreted.slice(0, LISTED_COLUMNS).map((column) => (
        <li key={column.name} className="font-medium text-ink">
          {reinterpretedText(column)}
        </li>
      ))}
      {notes.map(({ line, message }) => (
        <li key={message}>
          Line {line}: {message}
        </li>
      ))}
    </ul>
  );
}
