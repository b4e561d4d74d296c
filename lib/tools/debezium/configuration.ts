import { jsonFile } from '../../formats/yaml';
import type { QualifiedName } from '../../model/types';
import { unicodeEscape } from '../../text';
import type { Configuration, ConfigurationFile, ConfigurationRequest, Setup } from '../configuration';
import type { Settings } from '../tool';
import { DECIMAL_FORMAT, MIRRORING_SINK, NULL_AS_DEFAULT, QUOTE_NAMES, RELEASES, VIA_ROOT } from './settings';

// The bodies that Kafka Connect's REST API takes.

const JSON_CONVERTER = 'org.apache.kafka.connect.json.JsonConverter';

/** The `config` objects that Kafka Connect takes. There is a sink only where the destination is a database. */
export interface Connectors {
  readonly source: Settings;
  readonly sink?: Settings;
}

/** A route's settings as the connectors' properties, without connections, topics or tables. */
export function connectorProperties(to: string, settings: Settings): Connectors {
  const converters: Record<string, string> = { 'key.converter': JSON_CONVERTER, 'value.converter': JSON_CONVERTER };
  const source: Record<string, string> = {
    'connector.class': 'io.debezium.connector.postgresql.PostgresConnector',
    'plugin.name': 'pgoutput',
  };
  const sink: Record<string, string> = {
    'connector.class': 'io.debezium.connector.jdbc.JdbcSinkConnector',
    ...MIRRORING_SINK,
  };
  for (const [name, value] of Object.entries(settings)) {
    if (name === DECIMAL_FORMAT || name === NULL_AS_DEFAULT) converters[`value.converter.${name}`] = value;
    else if (name === QUOTE_NAMES) sink[name] = value;
    else if (name !== 'release') source[name] = value;
  }
  return { source: { ...source, ...converters }, sink: to === 'kafka' ? undefined : { ...sink, ...converters } };
}

/** A regular expression for just this name. It has no comma, which would end it, and nothing that Kafka Connect fills in. */
const exactly = (...parts: readonly string[]): string =>
  parts.map((part) => part.replace(/[^\w\xa1-\uffff]/g, unicodeEscape)).join('\\.');

/** Debezium's patterns ignore letter case unless they say otherwise. */
function differOnlyInCase(tables: readonly QualifiedName[]): boolean {
  return new Set(tables.map(({ schema, name }) => `${schema}.${name}`.toLowerCase())).size < tables.length;
}

function scopeProperties({ tables, others }: ConfigurationRequest): Settings {
  const flags = differOnlyInCase([...tables.map(({ whole }) => whole), ...others]) ? '(?-i)' : '';
  const list = (patterns: readonly string[]): string => patterns.map((pattern) => flags + pattern).join(',');
  const columns = tables.flatMap(({ whole, leftOut }) =>
    leftOut.map((name) => exactly(whole.schema, whole.name, name)),
  );
  return {
    'table.include.list': list(tables.map(({ whole }) => exactly(whole.schema, whole.name))),
    ...(columns.length > 0 && { 'column.exclude.list': list(columns) }),
  };
}

function configure(request: ConfigurationRequest): Configuration {
  const { to, settings, chosen, cdc, publication } = request;
  const { source, sink } = connectorProperties(to, chosen);
  const connector = (role: string, config: Settings): ConfigurationFile => ({
    name: `${role}-connector.json`,
    text: jsonFile({ name: `${publication}_${role}`, config }),
  });
  const files = [
    connector('source', {
      ...source,
      'database.hostname': 'YOUR_HOST',
      'database.port': '5432',
      'database.dbname': 'YOUR_DATABASE',
      'database.user': 'YOUR_USER',
      'database.password': 'YOUR_PASSWORD',
      'topic.prefix': publication,
      'slot.name': publication,
      'publication.name': publication,
      // Otherwise the connector would publish every table, and stop the updates of those that have no key.
      'publication.autocreate.mode': 'disabled',
      'snapshot.mode': cdc ? 'initial' : 'initial_only',
      ...scopeProperties(request),
    }),
  ];
  if (sink) {
    files.push(
      connector('sink', {
        ...sink,
        'connection.url': 'jdbc:postgresql://YOUR_HOST:5432/YOUR_DATABASE',
        'connection.username': 'YOUR_USER',
        'connection.password': 'YOUR_PASSWORD',
        'topics.regex': `${publication}\\..+\\..+`,
      }),
    );
  }
  const schemas = sink ? ', create the tables’ schemas in the destination' : '';
  return {
    files,
    start: `Use Debezium ${RELEASES[settings.release ?? '']}. Fill in the values that start with YOUR_${schemas}, and POST to Kafka Connect’s /connectors.`,
    run: cdc ? 'in Debezium’s embedded engine, without a Kafka broker' : undefined,
  };
}

export const setup: Setup = { configure, publicationSettings: { [VIA_ROOT]: 'true' } };
