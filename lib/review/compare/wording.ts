import { sameData } from '../../same-data';
import { placeName } from '../choices';
import { COLUMN_CHANGES, type SchemaChanges } from './behaviour';
import { KNOWLEDGE, type Knowledge } from './harm';
import type { ComparedRoute, Comparison, RouteResult } from './model';

// The words of a comparison that the page, the terminal and the exports share.

export const FIT_NAMES: Readonly<Record<ComparedRoute['fit'], string>> = {
  good: 'suits',
  conditions: 'with conditions',
  unknown: 'too little known',
  deprecated: 'deprecated',
};

export interface NamedResult extends RouteResult {
  readonly label: 'defaults' | 'yours' | 'best';
}

/** A route with its defaults, the user's settings and its best settings, each only where it differs from the last. */
export function resultsOf(compared: ComparedRoute): NamedResult[] {
  const all: NamedResult[] = [
    { ...compared.defaults, label: 'defaults' },
    { ...compared, label: 'yours' },
    { ...compared.best, label: 'best' },
  ];
  return all.filter(({ settings }, at) => !sameData(settings, all[at - 1]?.settings));
}

export const modeText = ({ cdc }: ComparedRoute): string => (cdc ? 'CDC' : 'batch');

const KNOWLEDGE_NAMES: Readonly<Record<keyof Knowledge, string>> = {
  measured: 'measured at least in part',
  code: 'read in code',
  docs: 'from docs',
  assumed: 'assumed',
  unknown: 'unknown',
};

/** Never rounded to all or nothing. */
function percent(part: number, whole: number): string {
  if (part === whole) return '100%';
  const rounded = Math.round((100 * part) / whole);
  return rounded ? `${Math.min(rounded, 99)}%` : '<1%';
}

/** "97% read in code, 3% unknown" */
export function evidenceText({ evidence, summary }: RouteResult): string {
  return KNOWLEDGE.filter((level) => evidence[level])
    .map((level) => `${percent(evidence[level], summary.columns)} ${KNOWLEDGE_NAMES[level]}`)
    .join(', ');
}

export const deletesText = ({ deletes }: RouteResult): string => deletes.join(' or ');

/** "add: follows; drop, retype: ignores; rename: new column" */
export function schemaChangesText(changes: SchemaChanges, separator = '; '): string {
  const outcomes = [...new Set(Object.values(changes))];
  if (outcomes.length === 1) return outcomes.join();
  return outcomes
    .map((outcome) => `${COLUMN_CHANGES.filter((change) => changes[change] === outcome).join(', ')}: ${outcome}`)
    .join(separator);
}

export const refusedNames = ({ refusedTables }: RouteResult): string[] => refusedTables.map(placeName);

/** An audit finds more to decide, so routes that it covers in part may look better than they are. */
export function comparedAuditNotes({ routes }: Comparison): string[] {
  const partly = routes.filter(({ audit, best }) => audit?.complete === false || best.audit?.complete === false);
  if (!partly.length) return [];
  const names = partly.map(({ name }) => name).join(', ');
  return [`The audit lacks some checks of these routes, so they may need more decisions than shown: ${names}.`];
}
