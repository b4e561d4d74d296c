import { afterAll, expect, test } from 'vitest';
import { castRewrite } from '../../lib/sources/postgres/casts';
import { formatType } from '../../lib/sources/postgres/format-type';
import { openOracle } from '../support/postgres';
import { generateValues, TEST_TYPES } from '../support/values';

const db = await openOracle();
afterAll(() => db.close());

// A value is kept if the new type prints it as the old one did, or if casting it back restores it.
await db.exec(`
  CREATE FUNCTION changed_by_cast(before text, after text, texts text[]) RETURNS text LANGUAGE plpgsql AS $$
  DECLARE value text; old text; new text; restored text;
  BEGIN
    FOREACH value IN ARRAY texts LOOP
      BEGIN
        EXECUTE format('SELECT concat(v), concat(v::%s) FROM (SELECT %L::%s) AS t (v)', after, value, before) INTO old, new;
      EXCEPTION WHEN cannot_coerce THEN RETURN NULL;
        WHEN others THEN CONTINUE;
      END;
      CONTINUE WHEN old = new;
      BEGIN
        EXECUTE format('SELECT concat(%L::%s::%s::%s)', value, before, after, before) INTO restored;
      EXCEPTION WHEN others THEN restored := NULL;
      END;
      IF restored IS DISTINCT FROM old THEN RETURN old || ' becomes ' || new; END IF;
    END LOOP;
    RETURN NULL;
  END $$`);

test('a cast that is said to keep every value keeps them in Postgres', async () => {
  const changed = [];
  let checked = 0;
  for (const before of TEST_TYPES) {
    const texts = generateValues(before, 12).filter((text) => text.length < 500 && !text.includes('\0'));
    for (const after of TEST_TYPES.filter((type) => type !== before && !castRewrite(before, type, true))) {
      const names = [formatType(before), formatType(after)];
      const { rows } = await db.query('SELECT changed_by_cast($1, $2, $3) AS example', [...names, texts]);
      checked++;
      if (rows[0].example) changed.push(`${names.join(' to ')}: ${rows[0].example.slice(0, 120)}`);
    }
  }
  expect(changed).toEqual([]);
  expect(checked).toBeGreaterThan(500);
});
