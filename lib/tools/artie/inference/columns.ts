import { jsonString } from '../../../formats/json-records';
import { parseJson, printJson } from '../../../model/text/json';
import { REFUSED, UNKNOWN } from '../../../rules/rule';
import type { Basis, Settings } from '../../tool';
import { stepInto } from '../mapping';
import { newColumn, typeOfKind } from '../types';
import { NOT_IN_DOCS } from './causes';
import type { Classified } from './classify';
import { CONVERTERS, type Converted, exactly, mismatch, through } from './convert';
import { readForColumn } from './layouts';
import type { ColumnKind, Declared } from './schema';

/** A destination's column, according to either Artie's code or its docs. */
export interface ColumnWriter {
  readonly kind: ColumnKind;
  readonly type: string | null;
  /** Takes a JSON value other than null, as it was written. */
  readonly convert: (raw: string, own: Classified) => Converted;
  /** What a null, or a missing key, becomes. */
  readonly empty: Converted;
}

export type ColumnWriterOf = (basis: Basis, column: Declared, declared: boolean) => ColumnWriter;

/** A string's content, or other JSON without its spaces. No digit, key order or layout changes. */
function asWritten(raw: string): string {
  if (raw.startsWith('"')) return jsonString(raw);
  return /\s/.test(raw) ? printJson(parseJson(raw)) : raw;
}

/** The docs promise that a value of the column's kind arrives as it was written. Of any other they say nothing. */
function isPromised(kind: ColumnKind, declared: boolean, raw: string, { documented: own }: Classified): boolean {
  if (own === kind) return true;
  if (kind === 'string') return declared || raw.startsWith('"');
  if (kind === 'float' || kind === 'decimal') return own === 'int' || own === 'float';
  if (!declared || !/^(?:datetime|timestamp)/.test(kind)) return false;
  return own === 'datetime' || (own === 'string' && readForColumn(jsonString(raw))?.year !== undefined);
}

/** Columns of one kind share their writer, which costs more to build than to run. */
export function columnWriters(to: string, settings: Settings): ColumnWriterOf {
  const build: ColumnWriterOf = (basis, { kind, size }, declared) => {
    const stored = kind === 'datetime' ? 'timestamp_tz' : kind;
    const context = newColumn(typeOfKind(stored, size), to, settings);
    const type = context.column || null;
    if (basis === 'documented') {
      const convert: ColumnWriter['convert'] = (raw, own) =>
        isPromised(kind, declared, raw, own) ? exactly(asWritten(raw)) : mismatch(UNKNOWN, NOT_IN_DOCS);
      return { kind, type, convert, empty: exactly(null) };
    }
    const column = { ...context, kind: stored, step: stepInto(context, typeOfKind(stored)) };
    const empty = through(column.step, null);
    // Only a column that cannot be created refuses NULL.
    return {
      kind,
      type,
      empty,
      convert: (raw, own) => (empty.result === REFUSED ? empty : CONVERTERS[stored](raw, column, own)),
    };
  };
  const built = new Map<string, ColumnWriter>();
  return (basis, column, declared) => {
    const key = [basis, column.kind, column.size?.precision, column.size?.scale, declared].join();
    const writer = built.get(key) ?? build(basis, column, declared);
    built.set(key, writer);
    return writer;
  };
}
