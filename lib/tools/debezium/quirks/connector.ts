// What the connector does to values on either route. They stay in Postgres's spelling here.

import { recordLimit } from '../../../destinations/kafka';
import { baseName } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { whenMatches } from '../../../rules/hazards/hazard';
import type { Entry } from '../../../rules/quirks';
import type { Step } from '../../../rules/rule';
import { JSONS, TEXTS } from '../../../rules/type-pattern';
import { BINARY, setting, UNKNOWN_TYPES, when } from '../settings';
import { COUNTS, RAW_TEXT } from '../types';
import { unconvertible } from './failures';
import { NUMBER_QUIRKS } from './numbers';
import { TIME_QUIRKS } from './times';

const NAME_LOST = {
  id: 'name-lost',
  title: 'Changes lose the value of a name column',
  message: 'The snapshot has the value of a column of type name, but in later changes it is {arrives}.',
  fix: setting(UNKNOWN_TYPES, 'true'),
} as const;

/** The limit is on the message, which has bytes in base64 unless they are in hex. */
export function messageLimit({ type, settings }: Context): Step {
  return recordLimit(type, baseName(type) === 'bytea' && settings[BINARY] !== 'hex');
}

export const CONNECTOR_QUIRKS: readonly Entry[] = [
  { types: `${TEXTS} ${JSONS} citext xml hstore tsvector bytea`, element: false, step: messageLimit },
  {
    types: 'name',
    phase: 'cdc',
    ...when(UNKNOWN_TYPES, 'false'),
    quirks: [
      { ...NAME_LOST, notNull: true, becomes: '' },
      { ...NAME_LOST, becomes: null },
    ],
  },
  unconvertible({
    if: ({ type, kind, settings }) =>
      type.kind === 'enum' || kind === RAW_TEXT || (baseName(type) === 'ltree' && settings.release === '3.6'),
    hazard: 'null-element',
    id: 'null-element',
    subject: 'arrays with a NULL element',
    title: 'Arrays with a NULL element are lost',
    throws: true,
    wholeArray: true,
  }),
  {
    types: 'int2vector oidvector',
    id: 'vector-emptied',
    title: 'An int2vector or oidvector arrives empty',
    becomes: '[]',
    last: true,
    message: 'The connector takes the value for an array, and sends an empty one.',
  },
  {
    types: 'varbit',
    kinds: 'BOOLEAN',
    id: 'empty-bit',
    title: 'An empty varbit(1) cannot be converted',
    message: 'A varbit(1) is sent as a boolean, so an empty one arrives as NULL.',
    values: whenMatches('', '^$'),
    becomes: null,
    fix: { text: 'Declare the column as bit(1) or boolean.' },
  },
  { hazard: 'bits-leading-zeros', id: 'varbit-length', kinds: 'Bits', becomes: (value) => value.replace(/^0+/, '') },
  ...NUMBER_QUIRKS,
  // The sink stops at any element that is a count, whatever has happened to it.
  {
    if: ({ to, element, kind = '' }) => to === 'kafka' || !element || !COUNTS.split(' ').includes(kind),
    quirks: TIME_QUIRKS,
  },
];
