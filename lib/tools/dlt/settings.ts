import type { Context } from '../../rules/context';
import type { Setting } from '../tool';

export const SETTINGS: readonly Setting[] = [
  {
    name: 'backend',
    description: 'Rows are read as Python objects or as Arrow tables. We have not measured pandas or connectorx.',
    choices: ['sqlalchemy', 'pyarrow', 'pandas', 'connectorx'],
    default: 'sqlalchemy',
    scope: 'type',
  },
  {
    name: 'reflection_level',
    description:
      'Types are taken from the source, with or without lengths. With minimal, dlt infers them from the values.',
    choices: ['full', 'full_with_precision', 'minimal'],
    default: 'full',
    scope: 'type',
  },
  {
    name: 'write_disposition',
    description: 'Each run adds all rows again, replaces the table, or merges the rows by primary key.',
    choices: ['append', 'replace', 'merge'],
    default: 'append',
    scope: 'table',
  },
];

export const OBJECTS = { backend: 'sqlalchemy' };
export const ARROW = { backend: 'pyarrow' };
export const MINIMAL = { reflection_level: 'minimal' };

/** dlt has no type for the column and infers one from its values. It does not look under a domain. */
export const isInferred = ({ declared, settings }: Context): boolean =>
  declared.kind === 'domain' || settings.reflection_level === 'minimal';

export const keepsLengths = (context: Context): boolean =>
  context.settings.reflection_level === 'full_with_precision' && !isInferred(context);

/** The values are written as Parquet, whose decimals refuse what does not fit. */
export const throughArrow = ({ to, settings }: Context): boolean => to === 'parquet' || settings.backend === 'pyarrow';
