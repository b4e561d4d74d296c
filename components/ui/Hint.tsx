import type { ReactNode } from 'react';
import { CATALOG_QUERY } from '../../lib/sources/postgres/ddl/input/catalog-query';
import { CopyButton } from './CopyButton';

function Way({ name, children }: { readonly name: string; readonly children: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-4 gap-y-0.5 border-t border-line py-2 md:grid-cols-[8rem_minmax(0,1fr)]">
      <dt className="font-medium">{name}</dt>
      <dd className="text-soft [&_code]:text-ink">{children}</dd>
    </div>
  );
}

/** What the editor takes. */
export function Hint({ from, onExample }: { readonly from: string; readonly onExample: () => void }): ReactNode {
  return (
    <div className="max-w-2xl space-y-3 overflow-y-auto p-4">
      <h2 className="text-base font-semibold">Check a schema before its first sync</h2>
      <p>Paste or drop it, and read what needs a decision on this route. It is read in this browser and never run.</p>
      <button type="button" className="button button-primary" onClick={onExample}>
        Review an example
      </button>
      <dl>
        {from === 'postgres' ? (
          <>
            <Way name="A dump">
              <code>pg_dump --schema-only --file=schema.sql</code>. One with rows works too.
            </Way>
            <Way name="Migrations">Several files, or drop their folder. They are read in the order of their names.</Way>
            <Way name="A column list">
              <code>id bigint, total numeric(12,2)</code>
            </Way>
            <Way name="From psql">
              What <code>\d+ orders</code> prints, for one table or many.
            </Way>
            <Way name="No pg_dump?">
              <p>Run one read-only line in any SQL client, and paste its result.</p>
              <div className="mt-1.5 flex flex-wrap items-center gap-2 text-ink">
                <CopyButton text={() => CATALOG_QUERY}>Copy the catalog query</CopyButton>
              </div>
              <details className="mt-1.5 text-xs">
                <summary className="py-1">Read it first</summary>
                <code className="text-xs select-all">{CATALOG_QUERY}</code>
              </details>
            </Way>
          </>
        ) : (
          <Way name="Oracle DDL">
            <code>CREATE TABLE</code> and <code>ALTER TABLE</code> statements, in one file or several.
          </Way>
        )}
        <Way name="A saved review">
          The file from Export, with its route and decisions. Open it together with newer DDL to apply them to that.
        </Way>
      </dl>
    </div>
  );
}
