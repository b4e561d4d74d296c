import { type ReactNode, useEffect, useState } from 'react';
import { count } from '../../lib/text';
import type { CellAccount } from '../../lib/tools/extras/parquet-file';
import { RequestStatus } from '../ui/RequestStatus';
import type { RowsSource } from '../worker/rows/grid-source';
import { useRequest } from '../worker/use-request';

interface Props {
  readonly source: RowsSource;
  /** How many rows or columns of the text could not be read. */
  readonly leftOut: number;
}

const ROWS_NAMED = 5;

function rowList({ rows, count: all }: CellAccount): string {
  const named = rows.slice(0, ROWS_NAMED).map((row) => row + 1);
  return `${all > 1 ? 'rows' : 'row'} ${named.join(', ')}${all > named.length ? ', …' : ''}`;
}

/** Writes the file when it is shown, and says what is not in it as it was before it can be taken. */
export function ParquetDownload({ source, leftOut }: Props): ReactNode {
  const request = useRequest('rowsParquet', source, 0);
  const file = request.pending ? undefined : request.result;
  const [url, setUrl] = useState<string>();
  useEffect(() => {
    if (!file) return;
    const made = URL.createObjectURL(file.blob);
    setUrl(made);
    return () => URL.revokeObjectURL(made);
  }, [file]);
  if (!file) return <RequestStatus request={request} />;
  const name = `${source.catalog.tables[0]?.name}.parquet`;
  return (
    <div className="space-y-3 wrap-anywhere">
      <p>
        {count(file.rows, 'row')} of {count(file.columns.length, 'column')} in {count(file.blob.size, 'byte')}, laid out
        as procopy’s docs describe. It is written here, not by procopy.
      </p>
      <ul aria-label="What differs in the file" className="space-y-1.5 empty:hidden">
        {leftOut > 0 && <li>What the list of problems says was left out is not in the file.</li>}
        {file.omitted.map(({ name: column, reason }) => (
          <li key={column}>
            <span className="font-medium">{column} is left out.</span> <span className="text-soft">{reason}</span>
          </li>
        ))}
        {file.cells.map((own) => (
          <li key={own.column + own.reason}>
            <span className="font-medium">
              In {own.column}, {count(own.count, 'cell is', 'cells are')} {own.written === 'null' ? 'NULL' : 'changed'}{' '}
              ({rowList(own)}).
            </span>{' '}
            <span className="text-soft">{own.reason}</span>
          </li>
        ))}
      </ul>
      {!leftOut && !file.omitted.length && !file.cells.length && (
        <p>Every column and cell is in the file without loss.</p>
      )}
      <a className="button button-primary max-w-full" href={url} download={name}>
        <span className="truncate">Download {name}</span>
      </a>
    </div>
  );
}
