import { InputError } from '../errors';
import { jsonRecords, jsonString } from '../formats/json-records';
import { excerpt, foldName, type Scan } from '../formats/row-sink';
import { delimiterOf, printArray } from '../model/text/array';
import { type Json, parseJson, printJson } from '../model/text/json';
import { baseName, genericType, type PgType, type SourceType, underlying } from '../model/types';
import { printRecord } from '../sources/postgres/values/constant-text';
import type { RowsColumn, Store } from './store';

function holdsJson(type: SourceType): boolean {
  const name = baseName(genericType(type));
  return name === 'json' || name === 'jsonb';
}

function arrayText(items: readonly Json[], element: PgType): string {
  const ownsLists = holdsJson(element) || underlying(element).kind === 'array' || /vec/.test(baseName(element) ?? '');
  const lists = items.flatMap((item) => (item.kind === 'array' ? [item.items] : []));
  if (ownsLists || !lists.length || lists.length < items.length) {
    return printArray(
      items.map((item) => textOf(item, element)),
      delimiterOf(element),
    );
  }
  return `{${lists.map((list) => arrayText(list, element)).join(delimiterOf(element))}}`;
}

/** The reverse of Postgres's `to_json`. */
function textOf(json: Json, type: PgType): string | null {
  const inner = underlying(type);
  if (json.kind === 'null') return null;
  if (json.kind === 'string' && !holdsJson(inner)) return json.value;
  if (json.kind === 'array' && inner.kind === 'array') return arrayText(json.items, inner.element);
  if (json.kind !== 'object') return printJson(json);
  if (inner.kind === 'composite') {
    const known = new Set(inner.fields.map(({ name }) => foldName(name)));
    const stray = json.members.find(([key]) => !known.has(foldName(key)));
    if (stray) throw new InputError(`The type ${inner.name} has no field "${excerpt(stray[0])}".`);
    const members = new Map([...json.members.map(([key, value]) => [foldName(key), value] as const), ...json.members]);
    return printRecord(
      inner.fields.map(({ name, type }) =>
        textOf(members.get(name) ?? members.get(foldName(name)) ?? { kind: 'null' }, type),
      ),
    );
  }
  if (baseName(inner) !== 'hstore') return printJson(json);
  const quote = (text: string | null): string => (text === null ? 'NULL' : `"${text.replace(/["\\]/g, '\\$&')}"`);
  return json.members
    .map(([key, value]) => `${quote(key)}=>${quote(textOf(value, { kind: 'base', name: 'text' }))}`)
    .join(', ');
}

function cellOf(raw: string, type: SourceType): string | null {
  if (raw === 'null') return null;
  if (raw.startsWith('"')) return holdsJson(type) ? raw : jsonString(raw);
  if (!(raw.startsWith('[') || raw.startsWith('{'))) return raw;
  const name = baseName(genericType(type));
  return name === undefined || name === 'hstore' ? textOf(parseJson(raw), genericType(type)) : raw;
}

function addValue(target: RowsColumn, row: number, raw: string, store: Store): void {
  const { type, name } = target.column;
  if ((raw === 'null' || raw.startsWith('"{') || raw.startsWith('"[')) && holdsJson(type)) {
    const how =
      raw === 'null'
        ? "null was read as NULL and not as JSON's null"
        : 'a string that holds JSON was read as one JSON string';
    store.note(store.lines[row] ?? 1, `In ${name}, ${how}.`);
  }
  try {
    store.set(target, row, cellOf(raw, type));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    target.unread.set(row, error.message);
  }
}

/** A key that an object lacks is NULL there. */
export function* scanJson(text: string, store: Store): Scan {
  // Every batch has the same columns, so keys that only later objects have are found first.
  for (const record of jsonRecords(text)) {
    if ('keys' in record) store.match(record.keys, record.line);
    if (store.hasAllColumns()) break;
  }
  for (const record of jsonRecords(text)) {
    if ('message' in record) {
      yield store.problem(record.line, record.message);
      continue;
    }
    const targets = store.match(record.keys, record.line);
    const row = store.addRow(record.line);
    record.values.forEach((raw, at) => {
      const target = targets[at];
      if (target) addValue(target, row, raw, store);
    });
    yield;
  }
}
