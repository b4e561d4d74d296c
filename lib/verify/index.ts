export { type RowsVerification, type VerifyRowsOptions, verifyRows } from './rows';
export type { ExportFile } from './rows/export-file';
export { rowsQueries } from './rows/query';
export type { RowDifference } from './rows/tally';
export { SIDES, type Side } from './sql';
export { readStructure, type StructureVerification, structureQuery, verifyStructure } from './structure';
export type { VerifySubject } from './table';
export { type TotalsVerification, verifyTotals } from './totals';
export { totalsQuery } from './totals/query';
