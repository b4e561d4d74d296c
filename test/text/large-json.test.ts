import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { parseJson, printJson } from '../../lib/model/text/json';

test('a long document, whose short parts are shared, prints as it was', () => {
  const text = JSON.stringify(
    Array.from({ length: 20_000 }, (_, n) => [n % 7, `${n % 7}`, { a: n }, [], {}, null, n % 2 === 0]),
  );
  expect(printJson(parseJson(text)) === text).toBe(true);
});

// An eighth of the largest value, in an eighth of a 1 GB heap.
test.each(['1', '{"a":1234567,"b":"xy"}'])('4 MB of %s is read and written within 128 MB', (item) => {
  const script = `
    import { parseJson, printJson } from './lib/model/text/json';
    const item = ${JSON.stringify(item)};
    const text = '[' + (item + ',').repeat(2 ** 22 / (item.length + 1)) + '0]';
    console.log(printJson(parseJson(text)) === text);`;
  const flags = ['--max-old-space-size=128', '--import', 'tsx', '--input-type=module', '--eval', script];
  expect(execFileSync(process.execPath, flags, { encoding: 'utf8' })).toBe('true\n');
});
