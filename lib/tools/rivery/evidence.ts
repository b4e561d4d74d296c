import type { Evidence } from '../../rules/cause';

const page = (label: string, path: string): Evidence => ({
  kind: 'page',
  label,
  url: `https://docs.rivery.io/docs/${path}`,
});

export const PAGE = page('Rivery’s BigQuery column mapping', 'google-bigquery-mapping-columns');
export const SNOWFLAKE_PAGE = page('Rivery’s Snowflake column mapping', 'columns-mapping-snowflake');
export const REDSHIFT_PAGE = page('Rivery’s Redshift column mapping', 'amazon-redshift-mapping-columns');
export const POSTGRES_PAGE = page('Rivery’s page on Postgres as a target', 'postgres-as-a-target');
export const DRIFT_PAGE = page('Rivery’s page on schema drift', 'schema-drift');

export const ASSUMPTION: Evidence = {
  kind: 'assumption',
  label: 'Rivery publishes no mapping from Postgres, so we assume the nearest of its types',
};
