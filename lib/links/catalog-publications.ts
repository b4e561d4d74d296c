import { array, boolean, object, enum as oneOf, optional, type output } from 'zod/mini';
import { OPERATIONS, type Publication } from '../model/publication';
import { NAME } from './catalog-types';

/** A publication travels as it is. Parsing drops any field that is not listed here. */
export const PUBLICATION = object({
  name: NAME,
  allTables: boolean(),
  viaPartitionRoot: boolean(),
  operations: array(oneOf(OPERATIONS)),
  tables: array(
    object({ schema: NAME, name: NAME, columns: optional(array(NAME)), hasRowFilter: optional(boolean()) }),
  ),
  schemas: array(NAME),
  incomplete: optional(boolean()),
});

export const packPublication = (publication: Publication): output<typeof PUBLICATION> => PUBLICATION.parse(publication);
