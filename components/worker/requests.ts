/** Each request is a module that exports `handle(input, job)`, loaded on first use. Inputs and outputs are plain data. */
export const REQUESTS = {
  value: () => import('./value'),
  schemaRead: () => import('./schema/read'),
  schemaReview: () => import('./schema/review'),
  schemaAudit: () => import('./schema/audit'),
  schemaCompare: () => import('./schema/compare'),
  schemaExport: () => import('./schema/export'),
  schemaPlan: () => import('./schema/plan'),
  rowsTable: () => import('./rows/table'),
  rows: () => import('./rows'),
  rowsWindow: () => import('./rows/window'),
  rowsCell: () => import('./rows/cell'),
  rowsParquet: () => import('./rows/parquet'),
  rowsLink: () => import('./rows/link'),
  arrow: () => import('./arrow'),
  arrowExample: () => import('./arrow/example'),
  inference: () => import('./inference'),
  measureSql: () => import('./measure/sql'),
  measureRecord: () => import('./measure/record'),
  measureCompare: () => import('./measure/compare'),
  changes: () => import('./changes'),
  changesExport: () => import('./changes/export'),
  verifyQueries: () => import('./verify/queries'),
  verifyCompare: () => import('./verify/compare'),
};

export type RequestName = keyof typeof REQUESTS;
type Handler<Name extends RequestName> = Awaited<ReturnType<(typeof REQUESTS)[Name]>>['handle'];
export type Input<Name extends RequestName> = Parameters<Handler<Name>>[0];
export type Output<Name extends RequestName> = Awaited<ReturnType<Handler<Name>>>;
