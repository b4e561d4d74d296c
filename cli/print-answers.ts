import { type Answer, type Finding, type Outcome, PHASE_NAMES } from '../lib/answers/answer';
import { sameType } from '../lib/answers/disagreement';
import { statusOf } from '../lib/answers/routes';
import type { Cell } from '../lib/review/exports/escape';
import { exampleText } from '../lib/review/wording';
import { statusLabel } from '../lib/tools/about';
import type { Route } from '../lib/tools/tool';
import { lines } from './terminal';

export function arrived({ value, refused }: Outcome): string {
  if (value === undefined) return refused ? '(refused)' : '(unknown)';
  return value === null ? 'NULL' : value || '(empty string)';
}

export function deprecationLine(route: Route): string | false {
  const status = statusOf(route);
  return status.state === 'deprecated' && `${statusLabel(status)}. ${status.message}`;
}

export function variantName({ basis, phase }: Pick<Answer, 'basis' | 'phase'>, route?: Route): string {
  const origin = basis === 'documented' ? 'Its docs' : 'Its code';
  return `${route?.recording ? 'Its recording' : origin}${phase ? `, ${PHASE_NAMES[phase].replace('Snap', 'snap')}` : ''}`;
}

type Printable = Pick<Finding, 'id' | 'verdict' | 'reach' | 'message' | 'example' | 'fix' | 'unconfirmed'>;

export function findingLines(
  { id, verdict, reach, message, example, fix, unconfirmed }: Printable,
  indent: string,
): string {
  const inner = `${indent}  `;
  return lines(
    `${indent}${verdict}${reach === 'edge' ? ' (rare values)' : ''}: ${message} [${id}]`,
    example && `${inner}${exampleText(example)}`,
    unconfirmed && `${inner}Unconfirmed: ${unconfirmed}`,
    `${inner}Fix: ${fix.text}`,
  );
}

function answerLines(answer: Answer, name: string, withValue: boolean): string {
  const { type, verdict, via = [], details = [], notes = [], findings, caveat, evidence } = answer;
  if (answer.silent) return lines('', `${name}: ${findings[0]?.message ?? 'says nothing of this type.'}`);
  const steps = via.map(({ label, text }) => `${label} ${text} → `).join('');
  return (
    lines(
      '',
      `${name}: ${steps}${type ?? 'no type'}, ${verdict}`,
      withValue && `  Arrives as: ${arrived(answer)}`,
      ...details.map(({ label, text }) => `  ${label}: ${text}`),
    ) +
    findings.map((finding) => findingLines(finding, '  ')).join('') +
    lines(
      ...notes.map((note) => `  Note: ${note}`),
      caveat && `  Unconfirmed: ${caveat}`,
      ...evidence.map(({ label, url }) => `  Evidence: ${label}${url ? ` <${url}>` : ''}`),
    )
  );
}

/** The tool's code and its docs where they differ. Where they agree, only the one that the verdict follows. */
export function answersText(route: Route, answers: readonly Answer[], differs: boolean, withValue: boolean): string {
  const other = answers.filter(({ leads }) => !leads);
  const agrees =
    !differs &&
    other.length > 0 &&
    other.every(({ type, silent }) => !silent && sameType(route.to, type, answers[0]?.type ?? null));
  const shown = agrees ? answers.filter(({ leads }) => leads) : answers;
  const [second] = other;
  const agreement =
    agrees && second && lines('', `${variantName({ basis: second.basis })}: no disagreement (${second.source}).`);
  return shown.map((answer) => answerLines(answer, variantName(answer, route), withValue)).join('') + (agreement || '');
}

export const ANSWER_HEADER = ['basis', 'phase', 'type', 'verdict', 'findings', 'unconfirmed', 'source'] as const;

export function answerCells({ basis, phase, type, verdict, findings, unconfirmed, source }: Answer): Cell[] {
  const messages = findings
    .map(({ reach, message }) => `${reach === 'edge' ? 'Rare values: ' : ''}${message}`)
    .join(' ');
  return [basis, phase, type, verdict, messages || null, unconfirmed, source];
}
