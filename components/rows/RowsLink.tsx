import type { ReactNode } from 'react';
import { RequestStatus } from '../ui/RequestStatus';
import { SharedLink } from '../ui/SharedLink';
import type { RowsSource } from '../worker/rows/grid-source';
import { useRequest } from '../worker/use-request';

/** The worker makes the link's state, since only it can tell one table's rows from the rest of a dump. */
export function RowsLink({ source, isSql }: { readonly source: RowsSource; readonly isSql: boolean }): ReactNode {
  const request = useRequest('rowsLink', source, 0);
  const link = request.pending ? undefined : request.result;
  if (!link) return <RequestStatus request={request} />;
  const rows = isSql ? 'all its rows (nothing else of the SQL)' : 'all the rows as you pasted them';
  return (
    <SharedLink
      link={() => link}
      holds={`the columns and types of the one table ${source.catalog.tables[0]?.name}, ${rows}, the time zone, and the route with its settings and the table’s overrides`}
    />
  );
}
