import { isBare, jsonElement } from '../model/plain';
import { delimiterOf, jsonArray, parseArray } from '../model/text/array';
import { parseHstore } from '../model/text/hstore';
import type { Member } from '../model/text/json';
import { printJson } from '../model/text/json';
import { type BaseType, type PgType, underlying } from '../model/types';

/** The fields of a composite as Postgres prints one. */
function fieldsOf(record: string): (string | null)[] {
  const fields: (string | null)[] = [];
  for (let at = 1; at < record.length; at++) {
    const start = at;
    for (let quoted = false; at < record.length && (quoted || !',)'.includes(record.charAt(at))); at++) {
      if (record[at] === '"') quoted = !quoted;
    }
    const field = record.slice(start, at);
    fields.push(field.startsWith('"') ? field.slice(1, -1).replace(/["\\](.)/gs, '$1') : field || null);
  }
  return fields;
}

/** An hstore's pairs as the members of a JSON object. */
export function hstoreMembers(text: string): Member[] {
  return parseHstore(text).map(({ key, value }) => [
    key,
    value === null ? { kind: 'null' } : { kind: 'string', value },
  ]);
}

function baseToJson(type: BaseType, text: string): string {
  switch (type.name) {
    case 'bool':
      return String(text === 't');
    case 'timestamp':
    case 'timestamptz':
      return JSON.stringify(text.replace(/ (?=\d)/, 'T').replace('+00', '+00:00'));
    case 'hstore':
      return printJson({ kind: 'object', members: hstoreMembers(text) });
    default:
      return jsonElement(text, isBare(type));
  }
}

/** What Postgres's `to_json` gives for a value, in UTC. */
export function toJson(source: PgType, text: string | null): string {
  const type = underlying(source);
  if (text === null) return 'null';
  if (type.kind === 'base') return baseToJson(type, text);
  if (type.kind === 'array') {
    const { elements, dimensions } = parseArray(text, delimiterOf(type.element));
    return jsonArray(
      elements.map((element) => toJson(type.element, element)),
      dimensions,
    );
  }
  if (type.kind !== 'composite') return JSON.stringify(text);
  const fields = fieldsOf(text);
  return `{${type.fields.map((field, at) => `${JSON.stringify(field.name)}:${toJson(field.type, fields[at] ?? null)}`)}}`;
}
