import { InputError } from '../../../lib/errors';
import {
  rowsQueries,
  type Side,
  structureQuery,
  type TotalsVerification,
  totalsQuery,
  type VerifySubject,
} from '../../../lib/verify';
import { hasTotals } from '../../../lib/verify/sql';
import { subjectOf, totalsOf, type VerifyRequest } from './subject';

export interface Queries {
  readonly step: VerifyRequest['step'];
  readonly source?: string;
  readonly destination?: string;
  /** The exports cover only the ranges whose totals differ. */
  readonly narrowed?: boolean;
}

/** Totals that cannot be read have their message on their own step, and do not hold up the rows. */
function differingTotals(request: VerifyRequest, subject: VerifySubject): TotalsVerification | undefined {
  try {
    const totals = totalsOf(request, subject);
    return totals?.tables.some(({ differing, lagging }) => differing.length + lagging.length) ? totals : undefined;
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

export function handle(request: VerifyRequest): Queries {
  const { step } = request;
  const subject = subjectOf(request);
  if (step === 'structure') return { step, destination: structureQuery(subject) };
  if (step === 'totals')
    return { step, source: totalsQuery(subject, 'source'), destination: totalsQuery(subject, 'destination') };
  const totals = differingTotals(request, subject);
  const joined = (side: Side): string =>
    rowsQueries(subject, side, totals)
      .map(({ sql }) => sql)
      .join('\n');
  const destination = hasTotals(subject.route.to) ? joined('destination') : undefined;
  return { step, source: joined('source'), destination, narrowed: totals !== undefined };
}
