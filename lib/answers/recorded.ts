import type { Evidence } from '../rules/cause';
import { formatType } from '../sources/postgres/format-type';
import type { Phase, Plan, PlanRequest, Route, Settings, Tool } from '../tools/tool';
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

function hasSettings(tool: Tool, { settings: recorded }: IndexedRecording, settings: Settings): boolean {
  return tool.settings.every(({ name, default: usual }) => settings[name] === (recorded[name] ?? usual));
}

/**
 * The plan, citing the recording of exactly this route, settings, phase and type if there is one. The tests replay
 * each recording against the plans that can cite it. The probe's columns are nullable and no part of a key.
 */
export function citingRecording(tool: Tool, request: PlanRequest, plan: Plan, known: RecordingIndex = INDEX): Plan {
  const { type, from, to, settings, notNull, key } = request;
  const phase: Phase = request.phase ?? 'snapshot';
  const candidates = recordingsOn({ tool: tool.id, from, to }, known);
  const isReplayed = request.basis === (tool.source ? 'implemented' : 'documented') && !notNull && !key && !plan.silent;
  if (!candidates.length || !isReplayed) return plan;
  const declaration = formatType(type);
  const recording = candidates.find(
    (candidate) =>
      candidate.phases.includes(phase) &&
      !candidate.without.includes(declaration) &&
      hasSettings(tool, candidate, settings),
  );
  if (!recording || !known.types.includes(declaration)) return plan;
  return { ...plan, evidence: [recordedEvidence(tool.name, recording), ...plan.evidence] };
}
