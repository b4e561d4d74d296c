import type { Reading } from '../model/reading';
import type { SourceType } from '../model/types';
import { convert } from '../rules/rule';
import { type Verdict, worst } from '../rules/verdict';
import { formatType } from '../sources/postgres/format-type';
import { sourceOfType } from '../sources/registry';
import type { Route } from '../tools/tool';
import { type Answer, answerOf, findingOf, isSettled, mergePhases, outcomeOf, sameFindings } from './answer';
import { sameType } from './disagreement';
import { type ColumnFacts, type Variant, variantsOf } from './plans';

export interface ValueAnswer {
  readonly sourceType: string;
  /** As the source prints it, in the session's time zone; null for NULL. */
  readonly canonical: string | null;
  /** Where `canonical` is a bare count: the date or time that it means. */
  readonly readable?: string;
  /** As an answer would print it if nothing changed it, to compare arrived values with. */
  readonly plain: string | null;
  /** What happens to this value on the leading basis, in the worse phase. */
  readonly verdict: Verdict;
  /** The leading basis first. */
  readonly answers: readonly Answer[];
  /** The tool's docs give another type or value than its code. */
  readonly differs: boolean;
}

function answerVariant(variant: Variant, reading: Reading): Answer {
  const { result, reported } = convert(variant.plan.step, reading);
  const findings = reported.map((rule) => findingOf(rule));
  const details = typeof result === 'string' ? variant.plan.details?.(result, reading) : undefined;
  return { ...answerOf(variant, worst(findings), findings, findings), ...outcomeOf(result), details };
}

/** What a route makes of one value, which its source has read already. */
export function answerValue(route: Route, type: SourceType, reading: Reading, column?: ColumnFacts): ValueAnswer {
  return answerReading(route, type, variantsOf(route, type, column), reading);
}

/** The same, from plans that the caller has already. */
export function answerReading(
  route: Route,
  type: SourceType,
  variants: readonly Variant[],
  reading: Reading,
): ValueAnswer {
  const answers = mergePhases(
    variants.map((variant) => answerVariant(variant, reading)),
    (snapshot, cdc) => snapshot.value === cdc.value && sameFindings(snapshot, cdc, ({ id, message }) => id + message),
  );
  const docs = answers.find(({ basis, silent }) => basis === 'documented' && !silent);
  const contradicts = (answer: Answer): boolean =>
    docs !== undefined &&
    !answer.silent &&
    (!sameType(route.to, answer.type, docs.type) ||
      (isSettled(docs) && isSettled(answer) && answer.value !== docs.value));
  const { text } = reading;
  return {
    sourceType: formatType(type),
    canonical: reading.shown ?? text,
    readable: text === null ? undefined : sourceOfType(type).readableValue?.(type, text),
    plain: text === null ? null : (sourceOfType(type).plainValue?.(type, text) ?? text),
    verdict: worst(answers.filter(({ leads }) => leads)),
    answers,
    differs: answers.some(contradicts),
  };
}
