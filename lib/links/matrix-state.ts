// The schema that checks this state is in matrix-schema.ts, because the first load does not need it.

import type { RouteFilter } from '../answers/routes';
import type { Recording } from '../model/recording';
import type { Verdict } from '../rules/verdict';
import type { Basis, Settings } from '../tools/tool';
import { withoutDefaults } from './defaults';
import type { Link } from './fragment';

export interface MatrixState {
  readonly from: string;
  /** `tool`: one tool, its destinations across. `destination`: one destination, the tools side by side. */
  readonly by: 'tool' | 'destination';
  readonly tool: string;
  readonly to: string;
  /** By destination: the tools that are compared. Absent: all of them. */
  readonly tools?: readonly string[];
  /** The user's own measurement, which is the first column when its destination is shown. */
  readonly recording?: Recording;
  /** By tool. */
  readonly settings: Readonly<Record<string, Settings>>;
  readonly lead: Basis;
  /** The keys of the routes whose columns are hidden. */
  readonly hidden: readonly string[];
  readonly search: string;
  readonly verdicts: readonly Verdict[];
  readonly differing: boolean;
  readonly view: 'table' | 'disagreements';
  readonly open?: { readonly type: string; readonly route: string };
}

/** What the cells depend on. */
export type MatrixQuery = Pick<
  MatrixState,
  'from' | 'by' | 'tool' | 'tools' | 'to' | 'settings' | 'lead' | 'search' | 'recording'
>;

/** Links leave these out, so they are part of the format. */
export const MATRIX_DEFAULTS: MatrixState = {
  from: 'postgres',
  by: 'tool',
  tool: 'peerdb',
  to: 'snowflake',
  settings: {},
  lead: 'implemented',
  hidden: [],
  search: '',
  verdicts: [],
  differing: false,
  view: 'table',
};

export function matrixLink(state: MatrixState): Link {
  return { screen: 'matrix', state: withoutDefaults(state, MATRIX_DEFAULTS) };
}

/** Which routes are the matrix's columns. */
export function matrixFilter({ from, by, tool, tools, to, settings, lead }: MatrixQuery): RouteFilter {
  return { from, settings, lead, ...(by === 'tool' ? { tool } : { to, tools }) };
}
