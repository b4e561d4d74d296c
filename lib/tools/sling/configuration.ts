import { type Data, yamlText } from '../../formats/yaml';
import type { Configuration, ConfigurationRequest, ConfiguredTable, Setup } from '../configuration';
import { MIN_PRECISION, MIN_SCALE } from './settings';

const LAB_DESTINATIONS = ['duckdb', 'postgres', 'parquet'];

function defaults({ settings, chosen }: ConfigurationRequest): Data {
  const numberOf = (name: string): number | undefined => (name in chosen ? Number(chosen[name]) : undefined);
  const decimal = { min_precision: numberOf(MIN_PRECISION), min_scale: numberOf(MIN_SCALE) };
  return {
    mode: settings.mode ?? 'full-refresh',
    source_options: 'max_decimals' in chosen ? { max_decimals: numberOf('max_decimals') } : undefined,
    target_options: {
      column_casing: settings.column_casing,
      column_typing: MIN_PRECISION in chosen || MIN_SCALE in chosen ? { decimal } : undefined,
    },
  };
}

function stream(
  { definition: { schema, name }, leftOut, identity }: ConfiguredTable,
  { to, settings }: ConfigurationRequest,
): Data {
  return {
    object: to === 'parquet' ? `${schema}/${name}.parquet` : `${schema}.${name}`,
    // Sling refuses the incremental mode without a key.
    mode: settings.mode === 'incremental' && !identity.length ? 'full-refresh' : undefined,
    primary_key: identity.length ? identity : undefined,
    select: leftOut.length ? leftOut.map((column) => `-${column}`) : undefined,
  };
}

function configure(request: ConfigurationRequest): Configuration {
  const { to, tables } = request;
  const isFiles = to === 'parquet';
  const replication = yamlText({
    source: 'SOURCE',
    target: isFiles ? 'LOCAL' : 'TARGET',
    defaults: defaults(request),
    streams: Object.fromEntries(
      tables.map((table) => [`"${table.whole.schema}"."${table.whole.name}"`, stream(table, request)]),
    ),
  });
  const target = isFiles
    ? 'The files go below the current folder. For a bucket, put its connection in place of LOCAL.'
    : `TARGET=${to}://YOUR_CONNECTION`;
  const connections = `# Define the connections with \`sling conns set\`, or in the environment:
# SOURCE=postgresql://YOUR_USER:YOUR_PASSWORD@YOUR_HOST/YOUR_DATABASE
# ${target}
`;
  return {
    files: [{ name: 'replication.yaml', text: connections + replication }],
    start: 'Define the connections that the file lists, and run: sling run --replication replication.yaml.',
    run: LAB_DESTINATIONS.includes(to) ? 'with Sling' : undefined,
  };
}

/** Sling reads these as quotes, wildcards or variables, and has no way to escape them. */
const SPECIAL = /["*?{}\p{Cc}]/u;

function cannotConfigure({ whole, table, leftOut, identity }: ConfiguredTable): string | undefined {
  // To leave a column out, Sling writes a query that names all the others.
  const columns = leftOut.length ? whole.columns.map(({ name }) => name) : identity;
  if ([whole.schema, whole.name, ...columns].some((name) => SPECIAL.test(name) || name !== name.trim()))
    return 'Sling would read a part of a name as a quote, a wildcard or a variable';
  const dropped = new Set(leftOut.map((name) => name.toLowerCase()));
  return table.columns.some(({ name }) => dropped.has(name.toLowerCase()))
    ? 'Sling cannot leave out one of two columns whose names differ only in letter case'
    : undefined;
}

export const setup: Setup = { configure, cannotConfigure };
