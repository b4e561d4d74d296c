// NULL, a column's default, and the values that the connector cannot convert.

import type { PgType } from '../../../model/types';
import type { Context } from '../../../rules/context';
import { capitalized } from '../../../rules/hazard-rule';
import type { Entry, Quirk } from '../../../rules/quirks';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import { FLOATS, INTEGERS, JSONS, matchesType, TEXTS, TIMESTAMPS } from '../../../rules/type-pattern';
import type { Settings } from '../../tool';
import { DECIMALS, NULL_AS_DEFAULT, ON_FAILURE, setting, TIMES, when } from '../settings';

const TIME_TYPES = `date time ${TIMESTAMPS} interval`;
const DEFAULT_TYPES = `bool bit varbit ${INTEGERS} ${FLOATS} numeric ${TEXTS} ${JSONS} xml uuid enum ${TIME_TYPES}`;

/** Whether the connector copies a default of this type into the schema. It does not for a domain, or for a STRUCT. */
export function copiesDefault(type: PgType, settings: Settings): boolean {
  if (type.kind === 'domain' || (settings[DECIMALS] === 'precise' && matchesType('numeric()', type))) return false;
  return matchesType(DEFAULT_TYPES, type) && !(settings[TIMES] === 'structured' && matchesType(TIME_TYPES, type));
}

export function printsDefault({ hasDefault, declared, element, settings }: Context): boolean {
  return !!hasDefault && !element && copiesDefault(declared, settings) && settings[NULL_AS_DEFAULT] === 'true';
}

/** A schema keeps no expressions, so we know that there is a default but not what it is. */
export const NULLS: readonly Entry[] = [
  {
    hazard: 'null-value',
    id: 'null-as-default',
    if: printsDefault,
    notNull: false,
    becomes: UNKNOWN,
    verdict: 'lossy',
    title: 'NULL arrives as the column’s default',
    message:
      'JsonConverter prints the column’s default in place of NULL. For a default such as now() or nextval(), it prints 1970-01-01, 0 or an empty value.',
    fix: { ...setting(NULL_AS_DEFAULT, 'false'), text: `Set ${NULL_AS_DEFAULT}=false in the JsonConverter.` },
  },
];

interface Failure extends Omit<Quirk, 'becomes'> {
  /** The values, as a plural. */
  readonly subject: string;
  /** The conversion gives no value but raises no error, so no setting turns it into a stop. */
  readonly withoutError?: true;
}

/** Such a value becomes NULL or the column's default, and stops the connector where the field is required. */
export function unconvertible({ subject, withoutError, ...quirk }: Failure): Entry {
  const id = quirk.id ?? quirk.hazard;
  const stopping: Quirk = {
    ...quirk,
    id: `${id}-stops`,
    title: `${capitalized(subject)} stop the connector`,
    message: `The connector cannot convert ${subject}, and is set to stop at such an error.`,
    verdict: 'fails',
    becomes: REFUSED,
  };
  const asDefault: Quirk = {
    ...quirk,
    id: `${id}-default`,
    title: `${capitalized(subject)} arrive as the column’s default`,
    message: `The connector cannot convert ${subject}, so they arrive as the column’s default.`,
    verdict: 'lossy',
    becomes: UNKNOWN,
  };
  return {
    quirks: [
      { ...when(ON_FAILURE, 'fail'), quirks: withoutError ? [] : [stopping] },
      { if: printsDefault, quirks: [asDefault] },
      { title: `${capitalized(subject)} are lost`, ...quirk, becomes: null },
    ],
  };
}
