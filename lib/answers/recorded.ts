import { genericType } from '../model/types';
import type { Evidence } from '../rules/cause';
import { formatType } from '../sources/postgres/format-type';
import type { Phase, Plan, PlanRequest, Route, Tool } from '../tools/tool';
import index from './recording-index.json';

/** What one file in recordings/ covers. */
interface IndexedRecording {
  readonly tool: string;
  readonly to: string;
  readonly settings: Readonly<Record<string, string | undefined>>;
  readonly version?: string;
  readonly date: string;
  readonly partly?: string;
  readonly phases: readonly string[];
  /** Those of the index's `types` that it lacks. */
  readonly without: readonly string[];
}

/** Written by `npm run index-recordings`, so that answers can cite recordings without loading them. */
export interface RecordingIndex {
  readonly types: readonly string[];
  readonly recordings: readonly IndexedRecording[];
}

const INDEX: RecordingIndex = index;

export function recordedEvidence(
  toolName: string,
  run: Pick<IndexedRecording, 'version' | 'date' | 'partly'>,
): Evidence {
  const { version, date, partly } = run;
  const label = `${partly ? 'Partly measured' : 'Measured'} with ${toolName}${version ? ` ${version}` : ''} on ${date}`;
  return { kind: 'recorded', label, ...(partly && { partly }) };
}

/** The lab's recordings of a route, under any settings. */
export function recordingsOn(
  { tool, from, to }: Pick<Route, 'tool' | 'from' | 'to'>,
  { recordings }: RecordingIndex = INDEX,
): IndexedRecording[] {
  return recordings.filter((recording) => from === 'postgres' && recording.tool === tool && recording.to === to);
}

function hasSettings(tool: Tool, { settings: recorded }: IndexedRecording, { settings, type }: PlanRequest): boolean {
  return tool.settings
    .filter(({ scope, affects }) => scope !== 'table' && (affects?.(genericType(type)) ?? true))
    .every(({ name, default: usual }) => settings[name] === (recorded[name] ?? usual));
}

/**
 * The plan, citing the recording of this route, phase and type, under the same settings as far as they affect the
 * type. The tests replay each recording. The probe's columns are nullable, outside the key and without a default.
 */
export function citingRecording(tool: Tool, request: PlanRequest, plan: Plan, known: RecordingIndex = INDEX): Plan {
  const { type, from, to, notNull, key, hasDefault } = request;
  const phase: Phase = request.phase ?? 'snapshot';
  const isPlain = !notNull && !key && !hasDefault;
  const isReplayed = request.basis === (tool.source ? 'implemented' : 'documented') && isPlain && !plan.silent;
  if (!isReplayed) return plan;
  const declaration = formatType(type);
  const recording = recordingsOn({ tool: tool.id, from, to }, known).find(
    (candidate) =>
      candidate.phases.includes(phase) &&
      !candidate.without.includes(declaration) &&
      hasSettings(tool, candidate, request),
  );
  if (!recording || !known.types.includes(declaration)) return plan;
  return { ...plan, evidence: [recordedEvidence(tool.name, recording), ...plan.evidence] };
}
