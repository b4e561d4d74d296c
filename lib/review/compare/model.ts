import type { Status } from '../../tools/about';
import type { Route, Settings } from '../../tools/tool';
import type { Place } from '../choices';
import type { AuditCoverage, Summary } from '../model';
import type { Deletes, SchemaChanges } from './behaviour';
import type { RouteDifference } from './differences';
import type { Knowledge } from './harm';

/** What a route makes of the schema under one choice of settings. */
export interface RouteResult {
  /** Only those that differ from their defaults. */
  readonly settings: Settings;
  readonly summary: Summary;
  /** The titles of the causes that need a decision. */
  readonly decisions: readonly string[];
  /** Those causes, accepted or not, and numbers and dates as text. `extent` is "4 tables". */
  readonly problems: readonly { readonly id: string; readonly title: string; readonly extent: string }[];
  readonly refusedTables: readonly Place[];
  /** Columns of numbers or dates that are stored as text. */
  readonly numbersAsText: number;
  /** Tables in which an update can erase a large value. */
  readonly largeValueTables: number;
  readonly deletes: readonly Deletes[];
  readonly schemaChanges: SchemaChanges;
  readonly evidence: Knowledge;
  /** How many of this route's checks the audit has counts for. */
  readonly audit?: AuditCoverage;
}

/** Its own fields are those of the route as it was given. */
export interface ComparedRoute extends RouteResult {
  readonly route: Route;
  readonly name: string;
  readonly status: Status;
  /** The tool follows changes through logical replication. Otherwise it loads in batches. */
  readonly cdc: boolean;
  readonly defaults: RouteResult;
  /** With the given settings, and those named by fixes that help this schema. `fit`, `caveats` and `rank` follow it. */
  readonly best: RouteResult;
  /** `unknown`: too many of its answers are unknown or assumed. */
  readonly fit: 'good' | 'conditions' | 'unknown' | 'deprecated';
  /** What speaks against it besides its findings. Each completes "It …". */
  readonly caveats: readonly string[];
  /** 1 for the route that suits the schema best. */
  readonly rank: number;
}

export interface Comparison {
  /** Up to three sentences on which routes suit the schema, and why. */
  readonly advice: readonly string[];
  /** In the order in which they were given. */
  readonly routes: readonly ComparedRoute[];
  /** Where the routes differ as they were given. The largest differences in verdict come first. */
  readonly partings: readonly RouteDifference[];
  /** The columns on which the routes agree. */
  readonly alike: number;
}
