import { switchSetting } from '../settings';
import type { Setting } from '../tool';

export const SETTINGS: readonly Setting[] = [
  {
    name: 'sync_mode',
    description: 'append_dedup keeps one row for each key. append keeps every change as a row.',
    choices: ['append_dedup', 'append'],
    default: 'append_dedup',
    scope: 'table',
  },
  {
    name: 'cdc_deletion_mode',
    description: 'hard removes a deleted row. soft keeps it, with _ab_cdc_deleted_at set.',
    choices: ['hard', 'soft'],
    default: 'hard',
    to: ['snowflake', 'bigquery', 'postgres'],
    scope: 'table',
  },
  {
    name: 'decimal_data_type',
    description: 'The column type for numeric, money and floats.',
    choices: ['FLOAT', 'NUMBER(38,9)'],
    default: 'FLOAT',
    to: ['snowflake'],
    scope: 'type',
  },
  {
    ...switchSetting('trim_space', 'The load removes spaces at the start and end of text.'),
    default: 'true',
    to: ['snowflake'],
  },
];
