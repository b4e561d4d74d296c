import type { Evidence } from '../rules/cause';
import type { Setting } from './tool';

export const STATUS_LABELS = {
  maintained: 'Maintained',
  deprecated: 'Deprecated',
  /** Nothing says that it has ended, but its public code has stopped changing or has been withdrawn. */
  uncertain: 'Status uncertain',
  unknown: 'Status unknown',
} as const;

/** Whether the vendor still maintains a route, and how old our knowledge of it is. */
export interface Status {
  readonly state: keyof typeof STATUS_LABELS;
  /** The day since which it is deprecated, or else the last day on which we know that the state held. */
  readonly date: string;
  /** The facts behind the state, in a sentence or two. */
  readonly message: string;
  readonly evidence: Evidence;
  /** What our answers rest on, with the age of its oldest part: "code of 2026-08-21". */
  readonly knownFrom: string;
}

/** What is known of a tool before its rules are loaded: enough to offer its routes, and to check a link to one. */
export interface About {
  readonly id: string;
  readonly name: string;
  /** The tool of which this is another name. It then has no column of its own where tools are compared. */
  readonly sameAs?: string;
  /** The destinations of each source, the default first. */
  readonly destinations: Readonly<Record<string, readonly string[]>>;
  /** Absent where its code is closed; the tool then has the `documented` basis alone. */
  readonly source?: Evidence;
  readonly settings: readonly Setting[];
  /** It follows changes through logical replication, so a review can be for the first copy alone or for CDC too. */
  readonly streams?: boolean;
  readonly status: (route: { readonly from: string; readonly to: string }) => Status;
  /** Screens that only this tool has, by their names in links. */
  readonly extras?: readonly { readonly screen: string; readonly title: string }[];
}

/** "Deprecated since 2026-07-06", or "Maintained as of 2026-08-21". */
export function statusLabel({ state, date }: Status): string {
  return `${STATUS_LABELS[state]} ${state === 'deprecated' ? 'since' : 'as of'} ${date}`;
}

/** The whole status in plain sentences, as a report opens with it. */
export function statusText(status: Status): string {
  return `${statusLabel(status)}. ${status.message} Our answers rest on its ${status.knownFrom}.`;
}
