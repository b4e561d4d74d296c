import { delimiterOf } from '../../../model/text/array';
import { type PgType, underlying } from '../../../model/types';
import type { Cast, Refusal } from './cast';
import { declareCell, withoutOwnSchemas } from './declare';
import { Crash, type Engine, query } from './engine';
import { BETWEEN_LITERALS, BETWEEN_VALUES } from './routines';

export interface Job {
  readonly type: PgType;
  readonly timeZone: string;
  /** Gives a working engine: a new one after `discard`. */
  readonly engine: () => Promise<Engine>;
  readonly discard: () => void;
}

interface Answer {
  readonly printed: string | null;
  readonly shown: string | null;
  readonly code: string | null;
  readonly message: string | null;
  readonly detail: string | null;
  readonly hint: string | null;
}

/** Values are read in groups. A group that holds a bad value is read again, one value at a time. */
const GROUP = 128;
const CRASHED: Refusal = {
  error: 'The Postgres built into typeatlas crashed on this value, so how a server reads it is unknown.',
};
const UNDEFINED_OBJECT = new Set(['42P01', '42704', '42883', '3F000']);
const SLICE = 65_536;
const SPECIAL = /["\\]/;

/** It works in slices, because one replacement over millions of quotes takes more than a gigabyte. */
function escapeElement(value: string): string {
  let escaped = '';
  for (let at = 0; at < value.length; at += SLICE) escaped += value.slice(at, at + SLICE).replace(/["\\]/g, '\\$&');
  return escaped;
}

/** An array type, and a domain over it, have the delimiter of the element. */
function delimiterFor(type: PgType): string {
  const inner = underlying(type);
  return inner.kind === 'array' ? delimiterFor(inner.element) : delimiterOf(inner);
}

function arrayLiteral(values: readonly string[], type: PgType): string {
  const delimiter = delimiterFor(type);
  const escaped = values.map((value) => (SPECIAL.test(value) ? escapeElement(value) : value));
  return `{"${escaped.join(`"${delimiter}"`)}"}`;
}

function refusal({ code, message, detail, hint }: Answer): Refusal {
  const absent = UNDEFINED_OBJECT.has(code ?? '') && 'The objects of your own database are not known here.';
  const more = [detail, hint, absent].filter(Boolean).join(' ');
  return { error: withoutOwnSchemas(more ? `${message}: ${more}` : `${message}`) };
}

function castOf(text: string, shown: string | null | undefined): Cast {
  return shown && shown !== text ? { text, shown } : text;
}

async function ask(job: Job, literals: readonly string[], onStart?: () => void): Promise<Answer[]> {
  const engine = await job.engine();
  try {
    const sql = `select * from typeatlas.read($1, null::${await declareCell(engine, job.type)}[], $2, $3)`;
    return await query<Answer>(engine, sql, [literals.join(BETWEEN_LITERALS), job.timeZone, !!onStart], onStart);
  } catch (error) {
    if (error instanceof Crash) job.discard();
    throw error;
  }
}

async function castEach(job: Job, literals: readonly string[], traced: boolean): Promise<Cast[]> {
  let started = 0;
  try {
    const answers = await ask(job, literals, traced ? () => started++ : undefined);
    return answers.map((answer) =>
      answer.printed === null ? refusal(answer) : castOf(answer.printed.slice(1), answer.shown?.slice(1)),
    );
  } catch (error) {
    if (!(error instanceof Crash)) throw error;
    if (literals.length === 1) return [CRASHED];
    // A new engine takes seconds, so the value that was being read is tried alone and the rest around it.
    const at = Math.min(Math.max(started - 1, 0), literals.length - 1);
    const parts = traced ? [literals.slice(0, at), literals.slice(at, at + 1), literals.slice(at + 1)] : [literals];
    const casts: Cast[][] = [];
    for (const part of parts) if (part.length) casts.push(await castEach(job, part, true));
    return casts.flat();
  }
}

/** Two queries at most, however many of the values are bad. */
export async function castValues(job: Job, values: readonly string[]): Promise<Cast[]> {
  const single = (value: string): string => arrayLiteral([value], job.type);
  if (values.length < 2) return values.length ? castEach(job, values.map(single), false) : [];
  const groups: string[][] = [];
  for (let at = 0; at < values.length; at += GROUP) groups.push(values.slice(at, at + GROUP));
  let answers: Answer[];
  try {
    answers = await ask(
      job,
      groups.map((group) => arrayLiteral(group, job.type)),
    );
  } catch (error) {
    if (error instanceof Crash) return castEach(job, values.map(single), true);
    throw error;
  }
  const casts = groups.map((group, index) => {
    const texts = answers[index]?.printed?.slice(1).split(BETWEEN_VALUES);
    const shown = answers[index]?.shown?.slice(1).split(BETWEEN_VALUES);
    if (texts?.length !== group.length) return undefined;
    return shown ? texts.map((text, at) => castOf(text, shown[at])) : texts;
  });
  const again = groups.filter((_, index) => !casts[index]).flat();
  const retried = again.length ? await castEach(job, again.map(single), false) : [];
  const all: Cast[] = [];
  let next = 0;
  groups.forEach(({ length }, index) => {
    all.push(...(casts[index] ?? retried.slice(next, next + length)));
    if (!casts[index]) next += length;
  });
  return all;
}
