import fc from 'fast-check';
import { afterAll } from 'vitest';
import { startEngine } from '../../lib/sources/postgres/values/engine';

export const sample = (arbitrary, numRuns = 300) => fc.sample(arbitrary, { numRuns, seed: 4711 });

/** A real Postgres. The result evaluates SQL expressions of the text `v` for each input, and gives them as JSON. */
export async function evaluator(extensions = []) {
  const { db } = await startEngine(extensions);
  afterAll(() => db.close());
  return async (inputs, expressions) => {
    const columns = Object.entries(expressions).map(([name, sql]) => `to_json(${sql}) AS "${name}"`);
    const { rows } = await db.query(
      `SELECT v, ${columns} FROM json_array_elements_text($1) WITH ORDINALITY AS given(v, n) ORDER BY n`,
      [inputs],
    );
    if (rows.length !== inputs.length || !rows.length) throw new Error('Each input must give a row.');
    return rows;
  };
}
