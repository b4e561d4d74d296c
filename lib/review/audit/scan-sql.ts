// The parts of the audit's SQL that are the same for every schema. A standby allows no temporary table or function, so
// the tests, the scan and the results are all kept in session settings.

/** How a test names its column. The scan puts the column's position in place of `{n}`. */
export const VALUE = 'value_{n}';
export const LARGE_VALUE_TEST = `pg_column_size(${VALUE}) >= smallest_out_of_line`;

/** What a row of the result has in place of a finding. */
export const FAILED_TABLE = '(not audited)';
export const END_OF_RESULT = '(end)';

/** Appending to a setting copies it, so each holds the results of only so many tables. */
export const TABLES_PER_PART = 50;

/** The search path leaves out the application's schemas, so that a test calls only built-in and extension functions. */
export function startSql(parts: number): string {
  return `-- Clear the results of any earlier run, and look up functions only in pg_catalog and in extensions.
DO $$ BEGIN
  PERFORM set_config('typeatlas.result_' || part, '', false) FROM generate_series(1, ${parts}) AS part;
  PERFORM set_config('search_path', concat_ws(', ', 'pg_catalog',
    (SELECT string_agg(DISTINCT extnamespace::regnamespace::text, ', ') FROM pg_catalog.pg_extension)), false);
END $$;
`;
}

export function scanSql(samplePercent: number): string {
  const sample = samplePercent < 100 ? ` TABLESAMPLE SYSTEM (${samplePercent})` : '';
  return `-- The scan. It builds one SELECT for the table that typeatlas.target names, runs it, and keeps the counts.
SET typeatlas.scan = $scan$ DO $body$
DECLARE
  target json := current_setting('typeatlas.target');
  part text := 'typeatlas.result_' || (target ->> 'part');
  query text; stages text[]; stage text; sizes text; total text; counters text; labels jsonb;
  rows_read bigint; counts bigint[]; results text;
BEGIN
  BEGIN
    WITH columns AS (
      SELECT n, name, current_setting('typeatlas.kind_' || kind)::jsonb AS kind
      FROM json_each_text(target -> 'columns') WITH ORDINALITY AS listed (name, kind, n)
    ), checks AS (
      -- The counts go into an array, which unlike a select list has no limit of 1,664 entries.
      SELECT string_agg(format('count(*) FILTER (WHERE %s)',
          replace(current_setting('typeatlas.test_' || (item ->> 2)), '{n}', n::text)), ', ' ORDER BY n, item) AS counters,
        jsonb_agg(jsonb_build_array(name) || item ORDER BY n, item) AS labels
      FROM columns, jsonb_array_elements(kind -> 'checks') AS item
    )
    SELECT checks.counters, checks.labels, lists.*,
      ARRAY(SELECT string_agg(format('%s AS %s_%s_%s',
          replace(current_setting('typeatlas.test_' || (item ->> 2)), '{n}', n::text), item ->> 1, item ->> 2, n), ', ')
        FROM columns, jsonb_array_elements(kind -> 'shared') AS item GROUP BY item -> 0 ORDER BY item -> 0)
    INTO counters, labels, query, sizes, total, stages
    FROM checks, (
      SELECT string_agg(format('source.%I AS value_%s', name, n), ', '),
        string_agg(format('pg_column_size(value_%s)', n), ', '),
        -- The sum is bracketed in groups, since one chain of 1,600 terms would exhaust the stack.
        '(' || string_agg(format('coalesce(pg_column_size(value_%s), 0)', n), CASE n % 40 WHEN 0 THEN ') + (' ELSE ' + ' END) || ')'
      FROM columns
    ) AS lists;

    -- Postgres moves a row's largest values out of line (TOAST), leaving 18 bytes for each, until the row has about
    -- 2,000 bytes. This estimates the size of the smallest value that it moved, and fetches none of them.
    IF strpos(counters, 'smallest_out_of_line') > 0 THEN
      stages[1] := concat_ws(', ', stages[1], format('CASE WHEN %1$s <= 2000 THEN NULL
        WHEN %1$s - greatest(%2$s) + 18 <= 2000 THEN greatest(%2$s)
        ELSE (SELECT min(size) FROM (
          SELECT size, sum(size - 18) OVER (ORDER BY size) + 18 * count(size) OVER () AS row_size
          FROM unnest(ARRAY[%2$s]) AS size) AS sizes WHERE size > 24 AND row_size > 2000)
        END AS smallest_out_of_line', total, sizes));
    END IF;

    query := format('SELECT %s FROM %s %I.%I AS source${sample} %s',
      query, target ->> 'only', target ->> 'schema', target ->> 'table', target ->> 'where');
    FOREACH stage IN ARRAY stages LOOP
      -- OFFSET 0 makes Postgres compute each shared expression once for a row, however many tests use it.
      query := format('SELECT *, %s FROM (%s) AS inputs OFFSET 0', stage, query);
    END LOOP;
    EXECUTE format('SELECT count(*), ARRAY[%s] FROM (%s) AS audited', counters, query) INTO rows_read, counts;
    SELECT string_agg(',' || json_build_array(target ->> 'schema', target ->> 'table', label ->> 0, label ->> 2,
        counts[n], rows_read, label ->> 4, concat(label ->> 1, target ->> 'scope')), '' ORDER BY n)
    INTO results FROM jsonb_array_elements(labels) WITH ORDINALITY AS listed (label, n);
  EXCEPTION WHEN query_canceled OR OTHERS THEN
    -- A timeout skips this table, but a person who cancels stops the audit.
    IF SQLSTATE = '57014' AND coalesce(
      clock_timestamp() < now() + nullif(current_setting('statement_timeout'), '0')::interval, true) THEN RAISE;
    END IF;
    RAISE WARNING '%.% was not audited: %', target ->> 'schema', target ->> 'table', SQLERRM;
    results := ',' || json_build_array(target ->> 'schema', target ->> 'table', NULL, '${FAILED_TABLE}', NULL, NULL, SQLERRM);
  END;
  PERFORM set_config(part, current_setting(part) || results, false);
END $body$ $scan$;
`;
}

/** `check_id` comes last, so that a row that is cut short proves nothing. */
export function resultSql(parts: number, checks: number, samplePercent: number): string {
  return `-- The result: a row for each check that ran or table that failed, affected rows first, and then one last row.
WITH results AS (
  SELECT part, n, item FROM generate_series(1, ${parts}) AS part, jsonb_array_elements(
    ('[' || ltrim(current_setting('typeatlas.result_' || part), ',') || ']')::jsonb) WITH ORDINALITY AS listed (item, n)
)
SELECT schema_name, table_name, column_name, finding, rows, rows_read, sample_percent, note, check_id FROM (
  SELECT part, n, item ->> 0 AS schema_name, item ->> 1 AS table_name, item ->> 2 AS column_name, item ->> 3 AS finding,
    (item ->> 4)::bigint AS rows, (item ->> 5)::bigint AS rows_read, ${samplePercent} AS sample_percent,
    item ->> 6 AS note, item ->> 7 AS check_id
  FROM results
  UNION ALL
  SELECT NULL, NULL, NULL, NULL, NULL, '${END_OF_RESULT}', count(*), NULL, ${samplePercent},
    CASE count(item ->> 7) WHEN ${checks} THEN 'complete' ELSE count(item ->> 7) || ' of ${checks} checks ran' END, NULL
  FROM results
) AS listed
ORDER BY part IS NULL, rows IS NOT DISTINCT FROM 0, part, n;
`;
}
