import { kindOfSource } from '../destinations/read-back/kinds';
import { base, type DeclaredType, type PgType } from '../model/types';
import { FAMILIES, MODEL_TYPES, modelDomain } from '../sources/postgres/families';
import { formatType } from '../sources/postgres/format-type';
import { parseType } from '../sources/postgres/parse-type';
import { idOf, tableName } from './names';
import { TABLE_TESTS, type TableTest } from './table-tests';
import { isRisky, valuesOf } from './values';

export interface ProbeValue {
  /** The key of its row. */
  readonly id: number;
  /** As a user would type it. */
  readonly text: string | null;
  /** It does not count toward the type's verdict. */
  readonly rare: boolean;
}

/** A table `(id integer PRIMARY KEY, v TYPE)` with one row for each value. */
export interface ValueTable {
  readonly kind: 'values';
  readonly id: number;
  readonly name: string;
  readonly type: PgType;
  readonly risky?: true;
  readonly values: readonly ProbeValue[];
}

export type ProbeTable = ValueTable | TableTest;

/** The second step knows the risky tables by the end of their names. */
export const RISKY_SUFFIX = '_risky';

/** Not in the matrix. A tool that takes a domain for text goes unnoticed with an integer or a text inside it. */
const MORE_DOMAINS = [
  modelDomain('boolean_domain', base('bool')),
  modelDomain('array_domain', parseType('int4[]', [])),
];

/** The types that the probe creates. */
export const PROBE_DECLARED: readonly DeclaredType[] = [...MODEL_TYPES, ...MORE_DOMAINS];

/** A declaration in a recording or in the matrix, where the model enum, domains and composite need no DDL. */
export function probeType(declaration: string): PgType {
  return parseType(declaration, PROBE_DECLARED);
}

export const PROBE_TYPES: readonly PgType[] = [
  ...FAMILIES.flatMap(({ types }) => types.map(probeType)),
  ...MORE_DOMAINS,
];

/** `group` tells the table from the type's other tables. */
export function valueTable(
  type: PgType,
  group: string,
  values: readonly Omit<ProbeValue, 'id'>[],
  risky = false,
): ValueTable {
  const declaration = formatType(type);
  const id = idOf(declaration, group);
  const words = declaration.replace('[]', ' array').replace(/ with(out)? time zone/, (_, out) => (out ? '' : 'tz'));
  const label = words
    .toLowerCase()
    .match(/[a-z0-9]+/g)
    ?.join('_')
    .slice(0, 24)
    .replace(/_$/, '');
  return {
    kind: 'values',
    id,
    name: tableName(id, `${label}${risky ? RISKY_SUFFIX : ''}`),
    type,
    risky: risky || undefined,
    values: values.map(({ text, rare }) => ({ id: idOf(declaration, group, text), text, rare })),
  };
}

/** A table for one value, so that whatever happens to the table is that value's doing. */
export function isolated(type: PgType, value: Omit<ProbeValue, 'id'>, risky = false): ValueTable {
  return valueTable(type, `only ${JSON.stringify(value.text)}`, [value], risky);
}

function tablesOf(type: PgType): ValueTable[] {
  const everyday: Omit<ProbeValue, 'id'>[] = [{ text: null, rare: false }];
  const rare: Omit<ProbeValue, 'id'>[] = [];
  const alone: ValueTable[] = [];
  for (const [text, valueClass] of valuesOf(type)) {
    const value = { text, rare: valueClass !== 'everyday' };
    // The largest value of a very wide numeric decides its verdict, so it is always probed, but apart from the others.
    const isWide = kindOfSource(type).scalar === 'decimal' && isRisky(type, text);
    if (valueClass === 'risky') alone.push(isolated(type, value, true));
    else if (isWide && everyday.length > 1) alone.push(isolated(type, value));
    else (value.rare ? rare : everyday).push(value);
  }
  return [valueTable(type, 'everyday', everyday), ...(rare.length ? [valueTable(type, 'rare', rare)] : []), ...alone];
}

/** The probe's tables, without its manifest. */
export function probeTables({ risky = false } = {}): ProbeTable[] {
  return [...PROBE_TYPES.flatMap(tablesOf), ...TABLE_TESTS].filter((table) => risky || !table.risky);
}
