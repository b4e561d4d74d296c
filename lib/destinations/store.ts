import { type BaseType, type DomainType, type PgType, underlying } from '../model/types';
import { onLoad, rule, type Step, UNKNOWN, type Witness } from '../rules/rule';
import { formatType } from '../sources/postgres/format-type';
import { sampleOf } from '../sources/postgres/samples';
import type { Destination, Sent } from './destination';

/** A destination's column, and the type of the values that it is sent. */
export interface Column<Source extends PgType = Exclude<PgType, DomainType>> extends Sent {
  readonly destination: Destination;
  /** As the DDL spells it. */
  readonly type: string;
  /** The numbers in the type's brackets. */
  readonly figures: readonly number[];
  readonly source: Source;
}

/** What one kind of column does with a value. It returns nothing where that is not known for the source's type. */
export type Storage = (column: Column) => Step | undefined;

/** A storage for the built-in source types whose name matches. */
export function taking(names: RegExp, storage: (column: Column<BaseType>) => Step | undefined): Storage {
  return (column) => {
    const { source } = column;
    return source.kind === 'base' && names.test(source.name) ? storage({ ...column, source }) : undefined;
  };
}

export function unknownColumn({ destination, type, source }: Column): Step {
  return rule({
    id: 'unknown-column',
    title: 'We don’t know what this column type does with the value',
    verdict: 'unknown',
    reach: 'ordinary',
    message: `We don’t know what a ${type} column in ${destination.name} does with a value of type ${formatType(source)}.`,
    general: 'We don’t know what these column types do with such values.',
    witness: sampleOf(source),
    becomes: UNKNOWN,
    fix: { text: 'Load a few rows first and compare them with the source.' },
    evidence: destination.evidence,
  });
}

const FIGURES = / ?\((\d+)(?:, ?(-?\d+))?\)/;

/**
 * A destination's column types. Each key is a regular expression for a whole type name, in any letter case and without
 * the numbers in brackets. The first key that matches is used.
 */
export type ColumnTypes = Readonly<Record<string, Storage>>;

/** Gives a destination its `store`. */
export function withColumns(columnTypes: ColumnTypes, facts: Omit<Destination, 'store'>): Destination {
  const rows = Object.entries(columnTypes).map(
    ([names, storage]) => [new RegExp(`^(?:${names})$`, 'is'), storage] as const,
  );
  const destination: Destination = {
    ...facts,
    store(type, source, sent) {
      const figures = (FIGURES.exec(type) ?? []).slice(1).filter(Boolean).map(Number);
      const name = type.replace(FIGURES, '');
      const column = {
        destination,
        type,
        figures,
        source: underlying(source),
        handled: sent?.handled,
        sql: sent?.sql,
        widen: sent?.widen,
      };
      return onLoad(rows.find(([names]) => names.test(name))?.[1](column) ?? unknownColumn(column));
    },
  };
  return destination;
}

/**
 * A column's step for a value that the tool has converted to another type, such as an hstore to JSON. The step's own
 * examples and SQL are for that other type, so the SQL is dropped and `witnesses` (source values) are tried instead.
 */
export function afterConversion(step: Step, witnesses: readonly Witness[]): Step {
  const rules = step.rules.map((own) => (own.on === 'value' ? { ...own, witnesses, predicate: undefined } : own));
  return { ...step, ends: [], rules };
}
