import type { Review } from '../../../lib/review';
import type { Job } from '../protocol';
import { reviewOf, type Subject } from './subject';

/** Of a packed catalog: about 20,000 columns. */
const LARGE = 500_000;

export async function handle(subject: Subject, job: Job): Promise<Review> {
  if (subject.catalog.length > LARGE) job.progress({ label: 'Reviewing…' });
  return reviewOf(subject);
}
