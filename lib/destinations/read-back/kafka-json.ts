import { InputError } from '../../errors';
import { linesOf } from '../../formats/lines';
import { type Json, printJson } from '../../model/text/json';
import { converterString } from '../kafka';
import type { ArrivedCell, ArrivedRow, ArrivedTable } from './arrived';
import { jsonIn } from './read';

function member(node: Json | undefined, key: string): Json | undefined {
  const found = node?.kind === 'object' ? node.members.find(([name]) => name === key)?.[1] : undefined;
  return found?.kind === 'null' ? undefined : found;
}

function stringAt(node: Json | undefined, key: string): string | undefined {
  const found = member(node, key);
  return found?.kind === 'string' ? found.value : undefined;
}

function fieldsOf(schema: Json | undefined): readonly Json[] {
  const fields = member(schema, 'fields');
  return fields?.kind === 'array' ? fields.items : [];
}

/** JsonConverter has its own names for two of Connect's types. */
const CONNECT_NAMES: Readonly<Record<string, string>> = { float: 'FLOAT32', double: 'FLOAT64' };

/** The semantic name if the field has one, else the Connect type. */
function typeOf(field: Json): string {
  const type = stringAt(field, 'type') ?? '';
  return stringAt(field, 'name') ?? CONNECT_NAMES[type] ?? type.toUpperCase();
}

function cellsOf(schema: Json | undefined, payload: Json | undefined): Map<string, ArrivedCell> {
  return new Map(
    fieldsOf(schema).map((field) => {
      const name = stringAt(field, 'field') ?? '';
      const value = member(payload, name);
      return [name, { type: typeOf(field), text: value ? printJson(value, { string: converterString }) : null }];
    }),
  );
}

/** A change event gives its new row, or its old one for a delete, with the operation in the added column `__op`. */
function rowOf(schema: Json, payload: Json): ArrivedRow | undefined {
  const rowSchema = fieldsOf(schema).find((field) => stringAt(field, 'field') === 'after');
  if (!rowSchema) return cellsOf(schema, payload);
  const row = member(payload, 'after') ?? member(payload, 'before');
  const operation = { type: 'STRING', text: JSON.stringify(stringAt(payload, 'op') ?? '') };
  return row && cellsOf(rowSchema, row).set('__op', operation);
}

/** Reads message values as JsonConverter prints them with their schemas, one on each line. Tombstones are skipped. */
export function readKafkaJson(text: string, fileName: string): ArrivedTable[] {
  const tables = new Map<string, ArrivedRow[]>();
  for (const line of linesOf(text)) {
    if (/^\s*(?:null)?\s*$/.test(line.text)) continue;
    const place = `${fileName}, line ${line.number},`;
    const message = jsonIn(line.text);
    if (!message) throw new InputError(`${place} is not a whole JSON message. Is the file cut short?`);
    const [schema, payload] = [member(message, 'schema'), member(message, 'payload')];
    if (!schema && message.kind === 'object' && !payload && message.members.some(([key]) => key === 'schema')) continue;
    if (!schema || !payload) {
      throw new InputError(`${place} lacks "schema" or "payload". Set value.converter.schemas.enable=true.`);
    }
    const name = stringAt(member(payload, 'source'), 'table') ?? stringAt(schema, 'name') ?? fileName;
    const row = rowOf(schema, payload);
    if (!tables.has(name)) tables.set(name, []);
    if (row) tables.get(name)?.push(row);
  }
  return [...tables].map(([name, rows]) => ({ name, rows }));
}
