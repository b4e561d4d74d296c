import { InputError } from '../../../lib/errors';
import { type SavedReview, writeSavedReview } from '../../../lib/links/saved-review';
import {
  type AuditOptions,
  auditQuery,
  destinationDdl,
  reportNotes,
  reviewCsv,
  reviewJson,
  reviewMarkdown,
  statusLine,
} from '../../../lib/review';
import type { Job } from '../protocol';
import { catalogOf, reviewOf, type Subject } from './subject';

interface Content extends Subject, Pick<SavedReview, 'problems' | 'openChanges' | 'digests'> {
  readonly options?: AuditOptions;
}

function auditSql(content: Content): Iterable<string> {
  const review = reviewOf({ ...content, audit: undefined });
  const notes = [statusLine(review.status), ...reportNotes(review, content.problems)];
  return auditQuery(catalogOf(content), content.route, content.choices, { ...content.options, notes });
}

const FORMATS = {
  markdown: ['review.md', (it) => [reviewMarkdown(reviewOf(it), it.problems)]],
  csv: ['review.csv', (it) => reviewCsv(reviewOf(it), it.problems)],
  json: ['review.json', (it) => reviewJson(reviewOf(it), it.problems)],
  saved: ['typeatlas-review.json', (it) => [writeSavedReview({ ...it, catalog: catalogOf(it) })]],
  ddl: ['destination.sql', (it) => destinationDdl(catalogOf(it), it.route, it.choices, it.problems)],
  audit: ['audit.sql', auditSql],
} satisfies Record<string, [name: string, write: (content: Content) => Iterable<string>]>;

export type Format = keyof typeof FORMATS;

export interface Exported {
  readonly file: File;
  /** As much of it as a page shows with ease. */
  readonly start: string;
  readonly whole: boolean;
}

export const LONGEST_SHOWN = 60_000;
/** A tab holds the whole file in memory; the command line writes any size as a stream. */
const LONGEST_FILE_MB = 128;

export async function handle(request: Content & { readonly format: Format }, job: Job): Promise<Exported> {
  const [name, write] = FORMATS[request.format];
  const pieces: string[] = [];
  let length = 0;
  let start = '';
  let paused = performance.now();
  for (const piece of write(request)) {
    length += piece.length;
    if (length > LONGEST_FILE_MB * 2 ** 20) {
      throw new InputError(
        `${name} is over the limit of ${LONGEST_FILE_MB} MB for an export from the page. Leave some tables out, or save the review and export it with: typeatlas schema typeatlas-review.json --format ${request.format === 'ddl' ? 'sql' : request.format}`,
      );
    }
    pieces.push(piece);
    if (start.length <= LONGEST_SHOWN) start += piece;
    if (performance.now() - paused < 200) continue;
    job.progress({ label: `Writing ${name}…` });
    await job.pause();
    paused = performance.now();
  }
  return { file: new File(pieces, name), start: start.slice(0, LONGEST_SHOWN), whole: start.length <= LONGEST_SHOWN };
}
