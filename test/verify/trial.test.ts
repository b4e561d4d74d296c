import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DAMAGE, TRIAL_DDL } from '../../lab/verify-trial';
import { scratchFolder, typeatlasJson } from '../support/cli';
import { unexplainedIn } from './support';

// The exports were saved by `lab/verify.ts --save`, from a run of the real tool.

const FIXTURES = 'test/fixtures/verify';
const schema = scratchFolder().file('trial.sql', TRIAL_DDL);

test.each(readdirSync(FIXTURES))('%s: nothing is unexplained but the damage', async (name) => {
  const [tool, to] = name.split('-');
  const verify = (file) =>
    typeatlasJson([
      'verify',
      schema,
      `${FIXTURES}/${name}/source.csv`,
      `${FIXTURES}/${name}/${file}`,
      '--tool',
      tool,
      '--to',
      to,
    ]);
  const [whole, damaged] = [await verify('arrived.csv'), await verify('damaged.csv')];
  expect(whole).toMatchObject({ status: 0, json: { unexplained: 0, notCompared: [] } });
  expect(whole.json.causes.length).toBeGreaterThan(0);
  expect(damaged.status).toBe(1);
  expect(unexplainedIn(damaged.json)).toEqual(DAMAGE.flatMap(([, ...differences]) => differences).sort());
});
