import type { Problem } from '../model/catalog';
import type { Choices } from './choices';

// Input that could not be read makes a review incomplete, until the user accepts it with a reason.

export interface MarkedProblem extends Problem {
  /** The reason, where it is accepted. */
  readonly accepted?: string;
}

export function markAccepted(
  problems: readonly Problem[],
  { acceptedUnread = [] }: Pick<Choices, 'acceptedUnread'>,
): MarkedProblem[] {
  const reasons = new Map<string | undefined, string>(acceptedUnread.map(({ digest, reason }) => [digest, reason]));
  return problems.map((problem) => {
    const accepted = reasons.get(problem.digest);
    return accepted === undefined ? problem : { ...problem, accepted };
  });
}

/** The problems that are not accepted. */
export function openProblems(problems: readonly Problem[], choices: Pick<Choices, 'acceptedUnread'>): Problem[] {
  return markAccepted(problems, choices).filter(({ accepted }) => accepted === undefined);
}

/** Only a problem that has a digest can be accepted, because only it can be told from a later one. */
export function acceptUnread(choices: Choices, problems: readonly Problem[], reason: string): Choices {
  const added = new Map(
    openProblems(problems, choices).flatMap(({ digest, file, line }) =>
      digest === undefined ? [] : [[digest, { digest, file, line, reason }] as const],
    ),
  );
  return added.size ? { ...choices, acceptedUnread: [...(choices.acceptedUnread ?? []), ...added.values()] } : choices;
}

/** "schema.sql:12". The line is 0 where it is not known. */
export function problemPlace({ file, line }: Pick<Problem, 'file' | 'line'>): string {
  return line ? `${file}:${line}` : file;
}

export function problemText(problem: Problem): string {
  return `${problemPlace(problem)}: ${problem.message}`;
}
