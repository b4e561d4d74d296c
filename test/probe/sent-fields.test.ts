import { expect, test } from 'vitest';
import { isFieldSentAs } from '../../lib/probe/sent-fields';

test.each([
  ['text', '"a\\u003cb"', 'a<b', true],
  ['float', '[1.50,2]', '[1.5,2]', true],
  ['object', '{"a":1,"b":2}', '{"b":2,"a":1}', true],
  ['object', null, 'null', true],
  ['long', '"42"', '"42"', true],
  ['text', '"1.0"', '1', false],
  ['long', '"42"', '42', false],
  ['text', '42', '42', false],
  ['text', '[1]', '[1]', false],
  ['object', '"abc"', 'abc', false],
  ['text', null, '[]', false],
  ['text', '"null"', null, false],
])('a field predicted as %s, sent as %s, against the prediction %s: %s', (type, sent, predicted, agrees) => {
  expect(isFieldSentAs(type, sent, predicted)).toBe(agrees);
});
