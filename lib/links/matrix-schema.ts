import { array, boolean, enum as oneOf, partial, strictObject, string } from 'zod/mini';
import { RECORDING } from '../model/recording';
import { checkRecording } from '../probe/recording-file';
import { VERDICTS } from '../rules/verdict';
import { checkState } from './fragment';
import { MATRIX_DEFAULTS, type MatrixState, matrixFilter } from './matrix-state';
import { checkRoutes, ROUTE_FIELDS } from './route-fields';

const SCHEMA = partial(
  strictObject({
    ...ROUTE_FIELDS,
    by: oneOf(['tool', 'destination']),
    tool: string(),
    to: string(),
    recording: RECORDING,
    hidden: array(string()),
    search: string(),
    verdicts: array(oneOf(VERDICTS)),
    differing: boolean(),
    view: oneOf(['table', 'disagreements']),
    open: strictObject({ type: string(), route: string() }),
  }),
);

export function readMatrixState(data: unknown): MatrixState {
  const state = { ...MATRIX_DEFAULTS, ...checkState(SCHEMA, data) };
  checkRoutes(matrixFilter(state));
  if (state.recording) checkRecording(state.recording, 'The recording');
  return state;
}
