import type { Setting } from '../tool';

export const SETTINGS: readonly Setting[] = [
  {
    name: 'write_mode',
    description: 'merge keeps the current rows. append_only keeps every change as a row.',
    choices: ['merge', 'append_only'],
    default: 'merge',
    scope: 'table',
  },
  {
    name: 'datasets',
    description: 'One dataset for each schema, or a single dataset whose tables are named schema_table.',
    choices: ['per_schema', 'single'],
    default: 'per_schema',
    scope: 'table',
  },
];
