import type { Evidence } from '../../rules/cause';

const CODE = 'https://github.com/debezium/debezium/tree/aad5519902997a3627fe296f77ea6d3452e9acce';
const DOCS = 'https://debezium.io/documentation/reference/3.6/connectors';

function code(what: string, module: string): Evidence {
  const label = `The code of Debezium’s ${what}, at 3.6.1 and on 2026-08-22`;
  return { kind: 'source', label, url: `${CODE}/debezium-connector-${module}` };
}

export const CONNECTOR = code('Postgres connector', 'postgres');
export const SINK = code('JDBC sink', 'jdbc');

export const CONNECTOR_DOCS: Evidence = {
  kind: 'page',
  label: 'Debezium’s docs of the Postgres connector (3.6)',
  url: `${DOCS}/postgresql.html`,
};

export const SINK_DOCS: Evidence = {
  kind: 'page',
  label: 'Debezium’s docs of the JDBC sink (3.6)',
  url: `${DOCS}/jdbc.html`,
};
