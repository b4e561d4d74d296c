import { codeFiles } from '../../rules/cause';

export const VERSION = '1.31.0';

const code = codeFiles(`dlt ${VERSION}`, `https://github.com/dlt-hub/dlt/blob/${VERSION}/dlt`);

export const FILES = {
  source: code('sources/sql_database/__init__.py'),
  types: code('sources/sql_database/schema_types.py'),
  rows: code('sources/sql_database/helpers.py'),
  nested: code('common/normalizers/json/relational.py'),
  json: code('common/json/__init__.py'),
  literals: code('common/data_writers/escape.py'),
  arrow: code('common/libs/pyarrow.py'),
  names: code('common/normalizers/naming/snake_case.py'),
  schema: code('common/schema/schema.py'),
};
