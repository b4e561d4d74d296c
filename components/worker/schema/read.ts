import { messageOf } from '../../../lib/errors';
import { isSavedReview, readSavedReview } from '../../../lib/links/saved-review';
import type { Problem, SchemaReading, SourceFile } from '../../../lib/model/catalog';
import { readSchemaFiles } from '../parser';
import type { Job } from '../protocol';
import { keepCatalog } from './subject';

interface Request {
  readonly from: string;
  readonly files: readonly SourceFile[];
}

interface Result {
  readonly from: string;
  /** As a `Subject` has it. */
  readonly catalog: string;
  readonly problems: readonly Problem[];
  /** Of the statements, for a saved review. */
  readonly digests?: readonly string[];
}

/** The page opens a saved review by itself, so one that gets here is damaged, or one too many. */
function savedReviewProblem({ name, text }: SourceFile): Problem {
  try {
    readSavedReview(text, 'This saved review');
    return { file: name, line: 1, message: 'Open one saved review at a time.' };
  } catch (error) {
    return { file: name, line: 1, message: messageOf(error) };
  }
}

export async function handle({ from, files }: Request, job: Job): Promise<Result> {
  const saved = files.filter(({ text }) => isSavedReview(text));
  const ddl = files.filter((file) => !saved.includes(file));
  const { catalog, problems, digests }: SchemaReading = ddl.length
    ? await readSchemaFiles(from, ddl, job, { digests: true })
    : { catalog: { from, tables: [], types: [] }, problems: [] };
  return { from, catalog: keepCatalog(catalog), digests, problems: [...saved.map(savedReviewProblem), ...problems] };
}
