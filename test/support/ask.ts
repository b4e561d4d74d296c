import { afterAll } from 'vitest';
import { makeRoute } from '../../lib/answers/routes';
import { answerType } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { parseType } from '../../lib/sources/postgres/parse-type';
import { openPostgres } from '../../lib/sources/postgres/values';
import { DECLARED } from './values';

/** The answers of a type or value answer by `page`, `snapshot` and `cdc`, whether or not the phases differ. */
function byVariant(whole) {
  const source = (phase) =>
    whole.answers.find((each) => each.basis === 'implemented' && (each.phase ?? phase) === phase);
  return {
    ...whole,
    page: whole.answers.find(({ basis }) => basis === 'documented'),
    snapshot: source('snapshot'),
    cdc: source('cdc'),
  };
}

/** Asks a tool about types and, through real Postgres, values. Call it at the top of a test file. */
export async function asker(tool, declared = DECLARED) {
  const postgres = await openPostgres();
  afterAll(() => postgres.close());
  const routeOf = (to, { set, lead }) => makeRoute({ tool, to, settings: set, lead });
  return {
    type: (to, declaration, options = {}) =>
      byVariant(answerType(routeOf(to, options), parseType(declaration, declared), options)),
    async value(to, declaration, typed, options = {}) {
      const type = parseType(declaration, declared);
      return byVariant(answerValue(routeOf(to, options), type, await postgres.read(type, typed, options), options));
    },
  };
}
