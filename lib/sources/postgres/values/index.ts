import { InputError } from '../../../errors';
import type { Reading } from '../../../model/reading';
import { baseName, type PgType, underlying } from '../../../model/types';
import { EXTENSION_OF } from '../builtins';
import { formatType } from '../format-type';
import { castValues, type Job } from './batch';
import type { Cast, LoadOptions, Refusal } from './cast';
import { type Engine, query, startEngine } from './engine';
import { markInvalid } from './geometry';
import { refusalOf } from './guard';
import { baseNamesIn, partsOf } from './parts';

export type { Cast, Refusal };

export interface ReadOptions {
  /** A name of the time zone database. Default: UTC. */
  readonly timeZone?: string;
  readonly notNull?: boolean;
}

export interface PinnedReading extends Reading {
  /** Where the typed text depends on the clock (`now`, `today`): text that reads as this value on any day. */
  readonly pinned?: string;
}

export interface Postgres {
  /** Throws an InputError with Postgres's message for what an INSERT into such a column would refuse. */
  read(type: PgType, typed: string | null, options?: ReadOptions): Promise<PinnedReading>;
  /** Throws only for a wrong type or time zone. */
  readMany(
    type: PgType,
    typed: readonly (string | null)[],
    options?: ReadOptions,
  ): Promise<(PinnedReading | Refusal)[]>;
  /** As `readMany`, without an object for each value. */
  cast(type: PgType, typed: readonly (string | null)[], options?: ReadOptions): Promise<Cast[]>;
  close(): Promise<void>;
}

const BATCH_VALUES = 16_384;
const BATCH_CHARACTERS = 4_000_000;
const NOT_NULL: Refusal = { error: 'null value violates not-null constraint' };
const DATETIMES = new Set(['date', 'time', 'timetz', 'timestamp', 'timestamptz']);
const CLOCK_WORD = /(?<![a-z])(?:now|today|tomorrow|yesterday)(?![a-z])/i;

export function readingOf(cast: Cast, typed: string | null): Reading | Refusal {
  if (typeof cast === 'string') return { text: cast, typed: typed ?? undefined };
  return 'error' in cast || typed === null ? cast : { ...cast, typed };
}

function clockTest(type: PgType, timeZone = 'UTC'): (typed: string) => boolean {
  const names = baseNamesIn(type);
  if (!names.some((name) => DATETIMES.has(name))) return () => false;
  // A time with no offset of its own takes the one that its zone has today.
  const seasonal = names.includes('timetz') && timeZone !== 'UTC';
  return (typed) => seasonal || CLOCK_WORD.test(typed);
}

function isSpatial(type: PgType): boolean {
  const inner = underlying(type);
  return inner.kind === 'array' ? isSpatial(inner.element) : EXTENSION_OF.get(baseName(inner) ?? '') === 'postgis';
}

function castNull(type: PgType, notNull: boolean): Cast {
  for (let inner = type; inner.kind === 'domain'; inner = inner.base) {
    if (inner.notNull) return { error: `domain ${formatType(type)} does not allow null values` };
  }
  return notNull ? NOT_NULL : { text: null };
}

async function castAll(job: Job, typed: readonly (string | null)[], notNull = false): Promise<Cast[]> {
  const casts = new Array<Cast>(typed.length).fill(castNull(job.type, notNull));
  for (let at = 0; at < typed.length; ) {
    const places: number[] = [];
    const values: string[] = [];
    for (let size = 0; at < typed.length && values.length < BATCH_VALUES && size < BATCH_CHARACTERS; at++) {
      const value = typed[at];
      if (typeof value !== 'string') continue;
      const error = refusalOf(value, job.type);
      if (error) casts[at] = { error };
      else {
        places.push(at);
        values.push(value);
        size += value.length;
      }
    }
    const read = await castValues(job, values);
    (isSpatial(job.type) ? await markInvalid(job, read) : read).forEach((cast, index) => {
      casts[places[index] as number] = cast;
    });
  }
  return casts;
}

/** Nothing is loaded until a value needs it. */
export async function openPostgres(loading: LoadOptions = {}): Promise<Postgres> {
  let running: Engine | undefined;
  let zones: ReadonlySet<string> | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  function enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = queue.then(work);
    queue = result.catch(() => undefined);
    return result;
  }

  async function jobFor(type: PgType, timeZone = 'UTC'): Promise<Job> {
    const unknown = partsOf(type).find((part) => part.kind === 'unknown');
    if (unknown) {
      throw new InputError(
        `The type ${formatType(unknown)} is neither built in nor declared in the schema, so its values cannot be read.`,
      );
    }
    const extensions = baseNamesIn(type).flatMap((name) => EXTENSION_OF.get(name) ?? []);
    const engine = async (): Promise<Engine> => {
      running = await startEngine(extensions, running, loading);
      return running;
    };
    if (timeZone !== 'UTC') {
      // Postgres also takes any word before a number as a zone, and reads +05:30 as west of Greenwich.
      const sql = 'select lower(name) as name from pg_timezone_names';
      zones ??= new Set((await query<{ name: string }>(await engine(), sql, [])).map(({ name }) => name));
      if (!zones.has(timeZone.toLowerCase())) {
        throw new InputError(`"${timeZone}" is not the name of a time zone, such as UTC or Europe/Berlin.`);
      }
    }
    const discard = (): void => {
      running = undefined;
    };
    return { type, timeZone, engine, discard };
  }

  const cast: Postgres['cast'] = (type, typed, options) =>
    enqueue(async () => castAll(await jobFor(type, options?.timeZone), typed, options?.notNull));

  const readMany: Postgres['readMany'] = async (type, typed, options) => {
    const usesClock = clockTest(type, options?.timeZone);
    return (await cast(type, typed, options)).map((each, at) => {
      const reading = readingOf(each, typed[at] ?? null);
      if ('error' in reading || !reading.text || reading.typed === undefined) return reading;
      const pinned = reading.shown ?? reading.text;
      return pinned !== reading.typed && usesClock(reading.typed) ? { ...reading, pinned } : reading;
    });
  };

  return {
    cast,
    readMany,
    async read(type, typed, options) {
      const [reading] = (await readMany(type, [typed], options)) as [PinnedReading | Refusal];
      if ('error' in reading) throw new InputError(reading.error);
      return reading;
    },
    close: () =>
      enqueue(async () => {
        await running?.db.close();
        running = undefined;
      }),
  };
}
