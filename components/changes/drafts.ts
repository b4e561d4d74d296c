import { object, enum as oneOf, optional, type output } from 'zod/mini';
import { FILES } from '../state/files';

export type Side = 'before' | 'after';

/** The user's text, which a reload keeps and no link holds. Without `afterIs`, the statements decide. */
export const DRAFTS = object({ before: FILES, after: FILES, afterIs: optional(oneOf(['schema', 'migration'])) });

export type Drafts = output<typeof DRAFTS>;
