import type { Evidence } from '../../rules/cause';

const page = (title: string, path: string): Evidence => ({
  kind: 'page',
  label: `Datastream’s docs: ${title} (2026-10)`,
  url: `https://docs.cloud.google.com/datastream/docs/${path}`,
});

export const PAGES = {
  types: page('data type mappings in BigQuery', 'bq-map-data-types'),
  source: page('PostgreSQL as a source', 'sources-postgresql'),
  destination: page('BigQuery as a destination', 'destination-bigquery'),
  configuration: page('configuring BigQuery', 'configure-bigquery-destination'),
  faq: page('questions and answers', 'faq'),
};
