import type { ArrivedTable } from '../lib/destinations/read-back/arrived';
import type { Settings } from '../lib/tools/tool';
import type { Connection } from './postgres';

/** The tool itself gave up. Any other error is a fault of the lab or of the driver, and ends the run unrecorded. */
export class PipelineStopped extends Error {}

/** What the user asked the lab for. */
export interface Request {
  readonly to: string;
  readonly settings: Settings;
  /** The path given with `--program`, for a tool that is built elsewhere. */
  readonly program?: string;
}

/** One pipeline to run, on a new source database and an empty destination. */
export interface Run extends Request {
  /** A superuser's connection to a server with `wal_level=logical`. The driver makes its own slot and publication. */
  readonly source: Connection;
  /** The schema of `tables`. Where the destination has schemas or databases, write to one of this name too. */
  readonly schema: string;
  readonly tables: readonly string[];
  /** Where to write when `to` is `postgres` or `mysql`. A Postgres has the same extensions as the source. */
  readonly targetDatabase: Connection;
  /**
   * Where to write otherwise: a DuckDB file, the folder of a chdb session, a folder of Parquet files whose paths name
   * their tables, or a file with one Kafka message on each line. It does not exist yet.
   */
  readonly targetPath: string;
  /** An empty folder for the tool's own state. */
  readonly folder: string;
}

/** The error of each table that failed, from a tool that copies each table by itself. Others throw `PipelineStopped`. */
export type Stops = Readonly<Record<string, string>>;

export interface Pipeline {
  /** Makes the first copy. It resolves once the destination has it and can be opened by another process. */
  snapshot(): Promise<Stops>;
  /** Delivers every change that the source has committed since. Absent where only the first copy is measured. */
  changes?(): Promise<Stops>;
  /** What has arrived so far, where the lab cannot read it: what the tool sends, for a destination that cannot run. */
  arrived?(): Promise<ArrivedTable[]>;
  close?(): Promise<void>;
}

export interface InstalledTool {
  readonly version: string;
  /** Why its recordings are only partly measured, as a sentence. */
  readonly partly?: string;
  /** The destination does not run, and the pipeline's `arrived` gives what the tool sends to it. */
  readonly sent?: true;
  /** The names of tables that are likely to stop it. Each is run by itself, which saves the search for them. */
  readonly apart?: RegExp;
  /** The names of tables that are left out, because a part of the tool that decides their result does not run. */
  readonly without?: RegExp;
  start(run: Run): Pipeline | Promise<Pipeline>;
  /**
   * Starts the tool from a plan's files, which are in `run.folder`. It supplies the connections and changes nothing
   * else. The plan's source.sql has run, and `run.schema` is the source's schema.
   */
  startPlan?(run: Run): Pipeline | Promise<Pipeline>;
  /** Ends whatever the driver keeps running between pipelines. */
  close?(): Promise<void>;
}

/** `lab/drivers/TOOL/index.ts` exports one of these as `driver`. The folder has the tool's id as its name. */
export interface Driver {
  /** The default first. */
  readonly destinations: readonly string[];
  /** Sets up the tool outside the repository, unless it is there already. */
  install(request: Request): Promise<InstalledTool>;
}
