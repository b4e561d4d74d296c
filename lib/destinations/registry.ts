import { choose } from '../suggest';
import { bigquery } from './bigquery';
import { clickhouse } from './clickhouse';
import { databricks } from './databricks';
import type { Destination } from './destination';
import { duckdb } from './duckdb';
import { elasticsearch } from './elasticsearch';
import { iceberg } from './iceberg';
import { kafka } from './kafka';
import { motherduck } from './motherduck';
import { mysql } from './mysql';
import { parquet } from './parquet';
import { postgres } from './postgres';
import { redshift } from './redshift';
import { snowflake } from './snowflake';
import { sqlserver } from './sqlserver';
import { stringForm } from './string-form';

export const DESTINATIONS: readonly Destination[] = [
  clickhouse,
  snowflake,
  bigquery,
  redshift,
  databricks,
  postgres,
  sqlserver,
  mysql,
  elasticsearch,
  motherduck,
  duckdb,
  iceberg,
  parquet,
  kafka,
  stringForm,
];

const BY_ID = new Map(DESTINATIONS.map((destination) => [destination.id, destination]));

export function destinationOf(id: string): Destination {
  return BY_ID.get(id) ?? destinationOf(choose('destination', id, [...BY_ID.keys()]));
}
