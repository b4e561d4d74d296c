// Artie's extra: the column types that it infers from JSON.

export { FILES, PAGE } from '../artie/evidence';
export { NO_TYPE, SHARED_NAME } from '../artie/inference/causes';
export { classify, type InferredKind } from '../artie/inference/classify';
export type { Converted } from '../artie/inference/convert';
export type { Layout } from '../artie/inference/layouts';
export { type Place, type ScannedColumn, type ScannedValue, scan } from '../artie/inference/scan';
export { type ColumnKind, readOptionalSchema } from '../artie/inference/schema';
export { columnName } from '../artie/names';
export { typeEvidence } from '../artie/targets';
