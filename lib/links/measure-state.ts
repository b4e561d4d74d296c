import { _default, boolean, optional, type output, strictObject, string } from 'zod/mini';
import { RECORDING } from '../model/recording';
import { MEASURED_DESTINATIONS } from '../probe/record';
import { checkRecording } from '../probe/recording-file';
import { choose } from '../suggest';
import { checkState, type Link } from './fragment';

const SCHEMA = strictObject({
  to: _default(string(), 'snowflake'),
  name: _default(string(), ''),
  version: _default(string(), ''),
  risky: _default(boolean(), false),
  allowOtherTables: _default(boolean(), false),
  /** The probe's schema in the destination, where the tool gives it another name. */
  schema: _default(string(), ''),
  /** The results of the two queries, as they were pasted. */
  columns: _default(string(), ''),
  values: _default(string(), ''),
  /** A finished recording. */
  recording: optional(RECORDING),
  /** The tool whose rules the recording is compared with. */
  comparedWith: optional(string()),
});

export type MeasureState = output<typeof SCHEMA>;

export const MEASURE_DEFAULTS: MeasureState = SCHEMA.parse({});

export function readMeasureState(data: unknown): MeasureState {
  const state = checkState(SCHEMA, data);
  return {
    ...state,
    to: choose('destination to measure', state.to, MEASURED_DESTINATIONS),
    recording: state.recording && checkRecording(state.recording, 'The recording'),
  };
}

/** The link holds the recording, and never the pasted results. */
export function measureLink({ recording, comparedWith }: MeasureState): Link {
  return { screen: 'measure', state: { recording, comparedWith } };
}
