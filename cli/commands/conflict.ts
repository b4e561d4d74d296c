import { worst } from '../../lib/rules/verdict';
import { resolveConflict } from '../../lib/tools/extras/conflicts';
import { type CommonOptions, routeOfTool } from '../options';
import { findingLines } from '../print-answers';
import { json, type Report, tabular } from '../report';
import { lines } from '../terminal';

export function conflictCommand([first = '', second = '']: readonly string[], options: CommonOptions): Report {
  routeOfTool('rivery', 'conflict', options);
  const conflict = resolveConflict(first, second);
  const { between, type, verdict, findings, caveat, source } = conflict;
  return {
    verdict: options.edges ? worst(findings) : verdict,
    formats: {
      table: () =>
        lines(`${between.join(' against ')} in Rivery: ${type ?? 'no winner'}, ${verdict}`) +
        findings.map((finding) => findingLines(finding, '  ')).join('') +
        lines(caveat && `  Unconfirmed: ${caveat}`, `  Evidence: ${source}`),
      json: () => json(conflict),
      ...tabular(['first', 'second', 'type', 'verdict', 'findings'], () => [
        [...between, type, verdict, findings.map(({ message }) => message).join(' ') || null],
      ]),
    },
  };
}
