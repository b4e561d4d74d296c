import { DATES, INTEGERS } from '../../rules/type-pattern';
import { type Mapping, planFrom } from '../mapping';
import { DESTINATIONS } from './about';
import { ELEMENTS, WHOLE_ARRAYS } from './arrays';
import { FILES, PAGE } from './evidence';
import { NUMBERS } from './numbers';
import { DOMAIN_IN_CDC, TEXT } from './text';
import { TIMES } from './times';
import { COLUMNS, KINDS } from './types';

const SHARED: Pick<Mapping, 'tool' | 'kindLabel' | 'destinations' | 'finalColumn'> = {
  tool: 'airbyte',
  kindLabel: 'Airbyte type',
  destinations: DESTINATIONS,
  // In ClickHouse every column is Nullable, except the key by which rows are deduplicated.
  finalColumn: ({ to, column, key, settings }) =>
    to === 'clickhouse' && !(key && settings.sync_mode === 'append_dedup') ? `Nullable(${column})` : column,
};

export const planFromCode = planFrom({
  ...SHARED,
  at: FILES.types,
  types: [...KINDS, ...COLUMNS],
  domains: 'base',
  otherValues: 'sent',
  sent: { handled: ['length'] },
  quirks: [
    DOMAIN_IN_CDC,
    { element: true, quirks: ELEMENTS },
    { element: false, quirks: [...NUMBERS, ...TIMES, ...TEXT] },
  ],
  arrayQuirks: [{ ...DOMAIN_IN_CDC, types: 'domain domain[]', last: true }, ...WHOLE_ARRAYS],
  remarks: [
    {
      types: 'domain',
      unconfirmed: 'That a domain is read as its base type is inferred from how the JDBC driver reports it.',
    },
    {
      types: 'float4',
      note: 'Where the platform sends records as protobuf, a real is widened: 0.1 arrives as 0.10000000149011612.',
    },
    {
      types: 'money',
      note: 'A locale with a decimal comma is misread, since only digits, the point and the minus sign are kept.',
    },
    {
      types: 'enum[] domain[] composite[]',
      note: 'If the type’s schema is outside the search path, the array may arrive as one string.',
    },
  ],
});

/** The rows of the docs' table that we compared with the code. */
export const planFromDocs = planFrom({
  ...SHARED,
  at: PAGE,
  types: [
    { types: `${INTEGERS} numeric money`, kind: 'number' },
    { types: `${DATES} time`, kind: 'string' },
    ...COLUMNS,
  ],
  domains: 'unknown',
  otherValues: 'unknown',
  quirks: [{ hazard: 'numeric-nan', becomes: null }],
});
