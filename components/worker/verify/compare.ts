import { checkSize } from '../../../lib/limits';
import {
  type ExportFile,
  type RowsVerification,
  readStructure,
  type StructureVerification,
  type TotalsVerification,
  verifyRows,
  verifyStructure,
} from '../../../lib/verify';
import { withPostgres } from '../postgres';
import type { Job } from '../protocol';
import { structureFile, subjectOf, totalsOf, type VerifyRequest } from './subject';

export interface CompareRequest extends VerifyRequest {
  readonly exports?: { readonly source: Blob; readonly arrived: Blob };
}

/** Has the field of the step that was asked for. */
export interface Compared {
  readonly structure?: StructureVerification;
  readonly totals?: TotalsVerification;
  readonly rows?: RowsVerification;
}

/** For each cause. The command line lists more. */
const MOST_LISTED = 2000;

async function open(name: string, blob: Blob): Promise<ExportFile> {
  checkSize('inputBytes', blob.size, name);
  return { name, content: new Uint8Array(await blob.arrayBuffer()) };
}

export async function handle(request: CompareRequest, { progress, signal }: Job): Promise<Compared> {
  const subject = subjectOf(request);
  if (request.step === 'structure')
    return { structure: verifyStructure(subject, readStructure(structureFile(request))) };
  if (!request.exports) return { totals: totalsOf(request, subject) };
  const onProgress = (fraction: number): void => progress({ label: 'Comparing the rows…', fraction });
  onProgress(0);
  const files = {
    source: await open('The source’s export', request.exports.source),
    arrived: await open('The destination’s export', request.exports.arrived),
  };
  const options = { mostListed: MOST_LISTED, onProgress, signal };
  return { rows: await withPostgres((postgres) => verifyRows(subject, files, postgres, options)) };
}
