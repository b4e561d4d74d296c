import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unpackCatalog } from '../../lib/links/catalog';
import { readFragment, writeFragment } from '../../lib/links/fragment';
import { readSavedReview } from '../../lib/links/saved-review';
import { readSchemaState, schemaLink } from '../../lib/links/schema-state';

// The first release made both files from one review. The link says that its input had two problems.
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8').trim();
const open = (fragment) => readSchemaState(readFragment(fragment).state);
const released = open(fixture('schema-link-format-1.txt'));

test('a link of the first release opens whole, with its warning', () => {
  const { route, choices } = JSON.parse(fixture('gate-review-format-1.json'));
  expect(released).toMatchObject({ route, choices });
  expect(unpackCatalog(released.catalog)).toEqual(readSavedReview(fixture('gate-review-format-1.json')).catalog);
  expect(released.problems).toHaveLength(2);
});

test('a link carries where input could not be read, and none of its text', () => {
  const problems = [{ file: 'a.sql', line: 3, digest: '0123456789ab', message: 'syntax error at or near "hunter2"' }];
  const link = schemaLink({ ...released, problems });
  expect(JSON.stringify(link)).not.toContain('hunter2');
  expect(open(writeFragment(link)).problems).toMatchObject([{ file: 'a.sql', line: 3, digest: '0123456789ab' }]);
});
