import { expect, test } from 'vitest';
import { combinedLevel } from '../../lib/answers/evidence-level';

test.each([
  [['measured', 'measured'], 'measured'],
  [['measured', 'read in code'], 'partly measured'],
  [['read in code', 'from docs'], 'from docs'],
  [['read in code', 'assumed'], 'assumed'],
])('phases known as %j are together %s', (levels, expected) => {
  expect(combinedLevel(levels)).toBe(expected);
});
