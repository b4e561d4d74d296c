import { inferColumns } from '../../lib/answers/inference';
import { makeRoute } from '../../lib/answers/routes';
import { answerType } from '../../lib/answers/type-answer';
import { answerValue } from '../../lib/answers/value-answer';
import { parseSourceType } from '../../lib/sources/registry';

export const route = (to, settings, lead) => makeRoute({ tool: 'artie', to, settings, lead });
export const typeNamed = (name) => parseSourceType('postgres', name);
export const on = (basis, { answers }) => answers.find((answer) => answer.basis === basis);
export const ids = ({ findings }) => findings.map(({ id }) => id);

export const askType = (type, to, settings, column) => answerType(route(to, settings), typeNamed(type), column);

/** The source's answer for a value as Postgres prints it. */
export const askValue = (type, text, to, settings, column) =>
  on('implemented', answerValue(route(to, settings), typeNamed(type), { text }, column));

/** The one column of rows that hold these JSON values. */
export function inferOne(values, { to, settings, kind } = {}) {
  const rows = values.map((value) => `{"v": ${value}}`).join('\n');
  return inferColumns(route(to, settings), rows, kind && JSON.stringify({ v: kind })).columns[0];
}
