import { jsonIn, valueKey } from '../destinations/read-back/read';
import type { Json } from '../model/text/json';

/** The recorded type of a field that Elasticsearch is sent without a mapping. It picks the type from the field's JSON. */
export const UNTYPED = 'unmapped';

/** The types that dynamic mapping can pick for each kind of JSON value. */
const MAPPED_AS: Readonly<Record<string, readonly string[]>> = {
  string: ['text', 'date'],
  number: ['long', 'float'],
  boolean: ['boolean'],
};

function canBeMappedAs(type: string, field: Json): boolean {
  if (field.kind === 'array') return field.items.every((item) => canBeMappedAs(type, item));
  return field.kind === 'null' || (MAPPED_AS[field.kind]?.includes(type) ?? false);
}

/** Whether the JSON that was sent for a field is the predicted value, and of a kind that gives the predicted type. */
export function isFieldSentAs(type: string, sent: string | null, predicted: string | null): boolean {
  const field = jsonIn(sent ?? 'null');
  const key = (text: string | null): string => valueKey({ scalar: 'json', array: false }, text ?? 'null');
  // Answers give the type `object` to a column of JSON, whatever its documents hold.
  if (type === 'object') return key(sent) === key(predicted);
  if (!field) return false;
  // A string in a field of another type is predicted with its quotes.
  if (!canBeMappedAs(type, field)) return field.kind === 'string' && key(sent) === key(predicted);
  if (sent === null || predicted === null) return sent === predicted;
  return field.kind === 'string' ? field.value === predicted : key(sent) === key(predicted);
}
