export { type AppliedChoices, appliedChoices } from './applied-choices';
export { type Audit, type AuditCounts, combineAudits, matchAudit } from './audit/counts';
export { type AuditOptions, auditQuery } from './audit/query';
export { applyAudit } from './audit/rank';
export { type AuditReading, readAudit } from './audit/result';
export {
  type ChangeKind,
  type ChangeOutcome,
  type ChangeReport,
  reviewChanges,
  reviewRetype,
  type SchemaChange,
} from './changes/changes';
export { changesCsv, changesMarkdown, changeWarnings, REWRITES_NOT_CHECKED } from './changes/exports';
export { choicesAfterRenames } from './changes/renames';
export {
  type Acceptance,
  type Choices,
  findingsCoveredBy,
  type Override,
  type Place,
  placeKey,
  placeName,
  type Scope,
  uniquePlaces,
} from './choices';
export { compareRoutes } from './compare/compare';
export type { RouteDifference } from './compare/differences';
export type { ComparedRoute, Comparison } from './compare/model';
export { comparedAuditNotes } from './compare/wording';
export { reviewCsv } from './exports/csv';
export { destinationDdl } from './exports/ddl';
export { reviewJson } from './exports/json';
export { reviewMarkdown } from './exports/markdown';
export { decisionNotes, incompleteNotes, nameList, reportNotes, settingsText } from './exports/report-notes';
export { findPlace } from './find-place';
export { acceptChanges, changesSince, type ReadingSince, type SinceReview } from './gate/changes-since';
export { renameAcceptances, updateScope } from './gate/follow-renames';
export { checkGate, type Gate, needsDecision, staleScopeText } from './gate/gate';
export { type GateReport, gateCsv, gateMarkdown, gateText } from './gate/report';
export * from './model';
export { accept, applyOverrides, type CausePlace, placesOf, withdraw } from './places';
export type { Likelihood } from './priorities/likelihood';
export { effectExtent, effectText, type QueryEffect } from './priorities/query-effects';
export { RECOMMENDATION_HEADING, recommendation } from './priorities/recommendation';
export {
  leaveOutSensitive,
  SENSITIVE_KINDS,
  SENSITIVE_NAMES,
  type SensitiveColumn,
  sensitiveByKind,
  sensitiveColumns,
} from './priorities/sensitive';
export { gateVerdict, reviewCatalog } from './review';
export { rowsChoices, rowsVerdict } from './rows-choices';
export { scopeOf } from './scope';
export { findScopeEntries, patternText } from './scope-rules';
export { acceptUnread, markAccepted, openProblems, problemText } from './unread';
export {
  auditText,
  countText,
  EFFECTS_HEADING,
  exampleText,
  nothingToDecide,
  placesText,
  statusLine,
  summaryText,
  TIER_NAMES,
} from './wording';
