// The library: what `import … from 'typeatlas'` gives.

import './tools/all';

export type { Answer, Finding, Outcome } from './answers/answer';
export { readEntered } from './answers/entered';
export { EVIDENCE_LEVELS, type EvidenceLevel, evidenceLevel } from './answers/evidence-level';
export { type Inference, inferColumns } from './answers/inference';
export { wholeMatrix } from './answers/matrix';
export type { ColumnFacts } from './answers/plans';
export { listRoutes, makeRoute, notesOn, type RouteChoice, settingsOn, statusOf } from './answers/routes';
export { previewRows, type RowsPreview } from './answers/rows';
export { answerColumn, answerType, type TypeAnswer } from './answers/type-answer';
export { answerValue, type ValueAnswer } from './answers/value-answer';
export { InputError } from './errors';
export { readSavedReview, type SavedReview, writeSavedReview } from './links/saved-review';
export type { Catalog, Column, Problem, SourceFile, Table } from './model/catalog';
export type { Reading } from './model/reading';
export type { Recording } from './model/recording';
export type { PgType, SourceType } from './model/types';
export { type DeploymentPlan, deploymentPlan, type PlanInput } from './plan';
export { type Comparison, compareRecording, type Difference, modelledRoute } from './probe/compare';
export { routeOfRecording } from './probe/recorded/tool';
export { readRecording } from './probe/recording-file';
export {
  applyAudit,
  auditQuery,
  type Choices,
  changesSince,
  checkGate,
  compareRoutes,
  destinationDdl,
  gateVerdict,
  type Review,
  readAudit,
  reviewCatalog,
  reviewChanges,
  reviewMarkdown,
} from './review';
export { castRows, readRows, rowBatches } from './rows';
export { VERDICTS, type Verdict } from './rules/verdict';
export { loadParser, readSchema, readSchemaPair, readSince } from './sources/postgres/ddl';
export { formatType } from './sources/postgres/format-type';
export { parseType } from './sources/postgres/parse-type';
export { openPostgres, type Postgres } from './sources/postgres/values';
export { parseSourceType } from './sources/registry';
export { resolveConflict } from './tools/extras/conflicts';
export type { Route } from './tools/tool';
export {
  type ExportFile,
  type RowDifference,
  type RowsVerification,
  readStructure,
  rowsQueries,
  type StructureVerification,
  structureQuery,
  type TotalsVerification,
  totalsQuery,
  type VerifySubject,
  verifyRows,
  verifyStructure,
  verifyTotals,
} from './verify';
