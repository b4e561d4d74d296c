import { doubledBackticks, SPARK_COLUMNS } from './databricks';
import type { Destination } from './destination';
import { withColumns } from './store';

/** Its tables are created through Spark SQL. */
export const iceberg: Destination = withColumns(SPARK_COLUMNS, {
  id: 'iceberg',
  name: 'Iceberg',
  evidence: {
    kind: 'docs',
    label: 'The Iceberg table specification; not tested against Iceberg',
    url: 'https://iceberg.apache.org/spec/#primitive-types',
  },
  dialect: { quote: doubledBackticks },
  nameKey: (name) => name.toLowerCase(),
});
