import { unpackCatalog } from '../../../lib/links/catalog';
import type { VerifiedReview, VerifyState } from '../../../lib/links/verify-state';
import type { SourceFile } from '../../../lib/model/catalog';
import { readStructure, type TotalsVerification, type VerifySubject, verifyTotals } from '../../../lib/verify';

/** All that the Verify screen has, but for the exports of rows. */
export type VerifyRequest = VerifiedReview & Omit<VerifyState, 'review' | 'sourceRows' | 'arrivedRows'>;

export const isGiven = (text: string): boolean => /\S/.test(text);

export const structureFile = ({ structure }: VerifyRequest): SourceFile => ({
  name: 'The structure’s result',
  text: structure,
});

export function subjectOf(request: VerifyRequest): VerifySubject {
  const { catalog, route, choices, step, table, key, schema, changedColumn, changedAfter } = request;
  return {
    catalog: unpackCatalog(catalog),
    route,
    choices,
    table: table || undefined,
    key: table ? key.split(',').flatMap((name) => name.trim() || []) : undefined,
    schema: schema.trim() || undefined,
    listed: step !== 'structure' && isGiven(request.structure) ? readStructure(structureFile(request)) : undefined,
    changed: isGiven(changedColumn + changedAfter) ? { column: changedColumn.trim(), after: changedAfter } : undefined,
  };
}

/** Undefined until both results are there. */
export function totalsOf(
  { sourceTotals, arrivedTotals }: VerifyRequest,
  subject: VerifySubject,
): TotalsVerification | undefined {
  if (!isGiven(sourceTotals) || !isGiven(arrivedTotals)) return undefined;
  return verifyTotals(subject, {
    source: { name: 'The source’s result', text: sourceTotals },
    arrived: { name: 'The destination’s result', text: arrivedTotals },
  });
}
