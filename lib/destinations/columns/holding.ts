import { delimiterOf, printArray } from '../../model/text/array';
import { type BaseType, type PgType, underlying } from '../../model/types';
import type { Condition } from '../../rules/rule';
import { sqlString } from '../../sources/postgres/quote';
import { sampleOf } from '../../sources/postgres/samples';

/** A value of the type around the first of its base types for which `leaf` gives one. */
export function around(source: PgType, leaf: (type: BaseType) => string | undefined): string | undefined {
  const type = underlying(source);
  if (type.kind === 'base') return leaf(type);
  if (type.kind === 'array') {
    const element = around(type.element, leaf);
    return element === undefined ? undefined : printArray([element], delimiterOf(type.element));
  }
  if (type.kind !== 'composite') return undefined;
  const given = type.fields.map((field) => around(field.type, leaf));
  if (given.every((text) => text === undefined)) return undefined;
  const quoted = (text: string): string => (/[\s"\\,()]/.test(text) ? `"${text.replace(/["\\]/g, '$&$&')}"` : text);
  return `(${type.fields.map((field, at) => quoted(given[at] ?? sampleOf(field.type))).join(',')})`;
}

/** A witness: a value of the type, as Postgres prints it, with as much of this text in it as the declaration allows. */
export function holding(source: PgType, text: string): string | undefined {
  const type = underlying(source);
  if (type.kind === 'enum') return type.labels.find((label) => label.includes(text.charAt(0)));
  return around(type, ({ name, length }) => {
    if (name === 'bpchar') return text.slice(0, length).padEnd(length ?? 0);
    if (name === 'hstore') return `"a"=>${JSON.stringify(text)}`;
    if (name === 'json' || name === 'jsonb') return `{"a": ${JSON.stringify(text)}}`;
    return /^(?:text|varchar|citext|xml)$/.test(name) ? text.slice(0, length) : undefined;
  });
}

/** Values of the type that may have one of these texts in them. */
export function examplesHolding(source: PgType, ...texts: string[]): string[] {
  const type = underlying(source);
  return [...texts.flatMap((text) => holding(type, text) ?? []), ...(type.kind === 'enum' ? type.labels : [])];
}

/** The values that have this text in them. `example` is a longer text that has it. */
export function whenHolding(source: PgType, text: string, example = text): Condition {
  return {
    witness: examplesHolding(source, ...new Set([example, text])),
    when: (value) => value.includes(text),
    predicate: (column) => `strpos(concat(${column}), ${sqlString(text)}) > 0`,
  };
}

/** The values that are just this text, such as a tool's marker for NULL. */
export function whenTextIs(source: PgType, text: string): Condition {
  return {
    witness: examplesHolding(source, text),
    when: (value) => value === text,
    predicate: (column) => `concat(${column}) = ${sqlString(text)}`,
  };
}
