import {
  _default,
  array,
  boolean,
  int,
  object,
  enum as oneOf,
  optional,
  record,
  string,
  type ZodMiniType,
} from 'zod/mini';
import { RECORDING } from '../model/recording';
import type { Choices } from '../review/choices';
import { BASES, type Route } from '../tools/tool';

const settings = record(string(), string());
export const PLACE_FIELDS = { schema: string(), table: string(), column: optional(string()) };
const place = object(PLACE_FIELDS);

/** The shape alone: `openRoute` then refuses a tool, destination or setting that this release does not have. */
export const ROUTE: ZodMiniType<Route> = object({
  tool: string(),
  from: _default(string(), 'postgres'),
  to: string(),
  settings: _default(settings, {}),
  lead: _default(oneOf(BASES), 'implemented'),
  recording: optional(RECORDING),
});

/** A review checks the values of the overrides that it uses. */
export const CHOICES: ZodMiniType<Choices> = object({
  only: optional(array(place)),
  onlyPatterns: optional(array(place)),
  publication: optional(string()),
  leftOut: optional(array(place)),
  leftOutPatterns: optional(array(place)),
  included: optional(array(place)),
  snapshotOnly: optional(boolean()),
  overrides: optional(array(object({ schema: string(), table: string(), column: string(), settings }))),
  accepted: optional(array(object({ cause: string(), reason: string(), places: array(place) }))),
  acceptedChanges: optional(array(object({ ...PLACE_FIELDS, change: string(), reason: string() }))),
  acceptedUnread: optional(array(object({ digest: string(), file: string(), line: int(), reason: string() }))),
  leftBehind: optional(array(place)),
});
