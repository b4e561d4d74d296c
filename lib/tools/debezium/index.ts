import type { RouteNote, Tool } from '../tool';
import { DEBEZIUM } from './about';
import { CHANGES } from './changes';
import { CONNECTOR, CONNECTOR_DOCS, SINK } from './evidence';
import { planFromCode } from './from-code';
import { planFromDocs } from './from-docs';
import { MIRRORING_SINK } from './settings';
import { tablePlan } from './tables';

const CONNECTOR_NOTES: readonly RouteNote[] = [
  {
    id: 'debezium.publishes-all-tables',
    title: 'Publishes every table',
    message:
      'Unless a publication exists, the connector creates one for all tables, even those that you leave out. Postgres then refuses updates and deletes on each that has no key or replica identity.',
    evidence: CONNECTOR,
    cdcOnly: true,
  },
];

const KAFKA_NOTES: readonly RouteNote[] = [
  {
    id: 'debezium.json-converter',
    title: 'JSON messages',
    message:
      'Values are shown as Kafka’s JsonConverter prints them in a message’s "after", with plugin.name=pgoutput. Avro and Protobuf converters are not modelled.',
    evidence: CONNECTOR,
  },
  {
    id: 'debezium.delete-events',
    title: 'Deletes carry only the key',
    message:
      'A delete is a message with op "d", followed by a tombstone. Without REPLICA IDENTITY FULL only its key is real: the other columns are null, or a made-up 0 or empty value if they are NOT NULL.',
    evidence: CONNECTOR,
    cdcOnly: true,
  },
];

const SINK_NOTE: RouteNote = {
  id: 'debezium.sink-settings',
  title: 'Needs sink settings',
  message: `With its defaults the JDBC sink creates no table and only inserts. These answers are for JSON messages and ${Object.entries(
    MIRRORING_SINK,
  )
    .map((pair) => pair.join('='))
    .join(', ')}.`,
  evidence: SINK,
};

export const debezium: Tool = {
  ...DEBEZIUM,
  summary:
    'Copies a snapshot, then streams changes into Kafka, from which its JDBC sink can load a database. We ran it and read its code.',
  page: CONNECTOR_DOCS,
  phased: true,
  usesDefaults: true,
  plan: (request) => (request.basis === 'documented' ? planFromDocs(request) : planFromCode(request)),
  table: tablePlan,
  notes: ({ to }) => [...(to === 'kafka' ? KAFKA_NOTES : [SINK_NOTE]), ...CONNECTOR_NOTES],
  changes: CHANGES,
  setup: () => import('./configuration'),
};
