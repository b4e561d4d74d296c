// Prints the table in docs/answers.md: for each tool, the share of the matrix's cells at each level of evidence.

import '../lib/tools/all';
import { EVIDENCE_LEVELS } from '../lib/answers/evidence-level';
import { type MatrixCell, matrixCell, matrixRows } from '../lib/answers/matrix';
import { listRoutes } from '../lib/answers/routes';
import { aboutTool } from '../lib/tools/registry';
import type { Route } from '../lib/tools/tool';

function row(name: string, routes: readonly Route[]): string[] {
  const cells = routes.flatMap((route) => matrixRows('postgres').map((type) => matrixCell(type, route)));
  const share = (test: (cell: MatrixCell) => boolean): string =>
    `${Math.round((100 * cells.filter(test).length) / cells.length)}%`;
  const levels = [...EVIDENCE_LEVELS, undefined].map((level) => share(({ evidenceLevel }) => evidenceLevel === level));
  return [name, String(cells.length), ...levels, share(({ verdict }) => verdict === 'unknown')];
}

const routes = listRoutes();
const tools = [...new Set(routes.map(({ tool }) => tool))];
const header = ['Tool', 'Cells', ...EVIDENCE_LEVELS, 'no evidence', 'verdict unknown'];
const rows = [...tools.map((tool) => row(aboutTool(tool).name, listRoutes({ tool }))), row('All', routes)];
console.log([header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n'));
