import { recordedEvidence } from '../../answers/recorded';
import { makeRoute, type RouteChoice } from '../../answers/routes';
import { checksum } from '../../checksum';
import type { Recording } from '../../model/recording';
import { genericType } from '../../model/types';
import { addTool } from '../../tools/registry';
import type { Route, RouteNote, Tool } from '../../tools/tool';
import { checkRecording } from '../recording-file';
import { phasesIn, unmeasuredPart } from './arrivals';
import { recordedPlan } from './plan';
import { recordedNotes, recordedTable } from './tables';

/** A tool that does what the recording shows, and about which nothing else is known. */
export function recordedTool(recording: Recording): Tool {
  const { tool, destination, date, tables } = recording;
  const evidence = recordedEvidence(tool.name, { version: tool.version, date, partly: unmeasuredPart(recording) });
  const hasChanges = phasesIn(recording).includes('cdc');
  const snapshotOnly: RouteNote = {
    id: 'recording.snapshot-only',
    title: 'Only the first copy was measured',
    message: 'The recording was made without the probe’s second step, so it says nothing about later changes (CDC).',
    evidence,
  };
  return {
    // The id follows the content, so two recordings of the same name are never taken for each other.
    id: `recording-${checksum(JSON.stringify(recording))}`,
    name: tool.name,
    summary: `A pipeline that was measured with the probe on ${date}. Nothing else is known about it.`,
    destinations: { postgres: [destination.id] },
    status: () => ({
      state: 'unknown',
      date,
      message: 'A recording does not say whether the tool is maintained.',
      evidence,
      knownFrom: `recording of ${date}`,
    }),
    source: evidence,
    settings: [],
    streams: hasChanges,
    phased: hasChanges,
    plan: ({ type, phase = 'snapshot' }) => recordedPlan(recording, genericType(type), phase, evidence),
    table: (request) => recordedTable(request, tables, evidence),
    notes: () => [...(hasChanges ? [] : [snapshotOnly]), ...recordedNotes(tables, evidence)],
  };
}

/** Makes the recording's tool known to this thread, and gives a route that carries the recording as plain data. */
export function routeOfRecording(recording: Recording): Route {
  const tool = recordedTool(recording);
  addTool(tool);
  return makeRoute({ tool: tool.id, recording });
}

/** `makeRoute` for a route that comes from a link, a saved review or another thread, and may carry a recording. */
export function openRoute(stored: RouteChoice): Route {
  return stored.recording ? routeOfRecording(checkRecording(stored.recording, 'The recording')) : makeRoute(stored);
}
