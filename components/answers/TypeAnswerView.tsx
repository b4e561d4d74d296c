import type { ReactNode } from 'react';
import { type Answer, type Finding, mergePhases } from '../../lib/answers/answer';
import type { EvidenceLevel } from '../../lib/answers/evidence-level';
import { leadingFindings, messageAcrossPhases, type TypeAnswer } from '../../lib/answers/type-answer';
import type { SettingChoice } from '../../lib/rules/cause';
import { count } from '../../lib/text';
import type { Labelled } from '../../lib/tools/tool';
import { DisagreementTable } from './Disagreements';
import { EvidenceList, Unconfirmed } from './EvidenceList';
import { FindingCard } from './FindingCard';
import { BASIS_HEADINGS, PHASE_PHRASES } from './labels';
import { VerdictMark } from './VerdictMark';

const DOCS_FIRST = ['documented', 'implemented'] as const;

/** Other answers are headed "Its code" or "Its docs". */
const LEVEL_HEADINGS: Partial<Record<EvidenceLevel, string>> = {
  measured: 'Measured',
  'partly measured': 'Partly measured',
  assumed: 'We assume',
};

export function Facts({ facts }: { readonly facts: readonly Labelled[] }): ReactNode {
  return facts.map(({ label, text }) => (
    <p key={label} className="text-xs text-soft">
      {label}: <code className="text-xs text-ink">{text}</code>
    </p>
  ));
}

function AnswerSummary({ answer, heading }: { readonly answer: Answer; readonly heading: string }): ReactNode {
  const { type, verdict, phase, via = [], notes = [], caveat } = answer;
  return (
    <div className="space-y-1 p-3">
      <p className="caption">
        {heading}
        {phase && `, in ${PHASE_PHRASES[phase]}`}
      </p>
      <p>{type === null ? 'No type' : <code className="text-sm font-semibold">{type}</code>}</p>
      <p>
        <VerdictMark verdict={verdict} />
      </p>
      <Facts facts={via} />
      {answer.asPrinted !== undefined && answer.asPrinted !== type && (
        <Facts facts={[{ label: 'As its docs write it', text: answer.asPrinted }]} />
      )}
      {notes.map((note) => (
        <p key={note} className="text-xs text-soft">
          {note}
        </p>
      ))}
      <Unconfirmed>{caveat}</Unconfirmed>
    </div>
  );
}

/** The tool's docs and code side by side where they differ, and one answer where they agree. */
function DocsAndCode({ answer }: { readonly answer: TypeAnswer }): ReactNode {
  const leading = answer.answers.filter(({ leads }) => leads);
  const others = answer.answers.filter(({ leads }) => !leads);
  const speaking = others.filter(({ silent }) => !silent);
  const apart =
    speaking.length > 0 &&
    (answer.disagreements.length > 0 || speaking.some(({ verdict }) => verdict !== answer.verdict));
  const agreed = !apart && speaking.length > 0;
  const merged = (own: Answer): Answer => ({
    ...own,
    asPrinted: own.asPrinted ?? speaking[0]?.asPrinted,
    notes: [...new Set([own, ...speaking].flatMap(({ notes = [] }) => notes))],
  });
  const headingOf = ({ basis, leads, silent, type, evidenceLevel }: Answer): string => {
    if (silent || (evidenceLevel === 'assumed' && type === null)) return 'We have no evidence';
    const origin = LEVEL_HEADINGS[evidenceLevel];
    if (agreed && !origin) return 'Its docs and code agree';
    return `${origin ?? BASIS_HEADINGS[basis]}${apart && leads ? ' (the verdict follows this)' : ''}`;
  };
  const side = (answers: readonly Answer[]): ReactNode => (
    <div key={answers[0]?.basis} className="min-w-0 flex-1 divide-y divide-line">
      {mergePhases(answers, (snapshot, cdc) => snapshot.verdict === cdc.verdict).map((each) => (
        <AnswerSummary key={each.phase ?? ''} answer={each} heading={headingOf(each)} />
      ))}
    </div>
  );
  return (
    <div className="space-y-2">
      <div className="card flex divide-x divide-line">
        {apart
          ? DOCS_FIRST.map((basis) => side(answer.answers.filter((each) => each.basis === basis)))
          : side(agreed ? leading.map(merged) : leading)}
      </div>
      {others[0]?.silent && (
        <p className="text-xs text-soft">
          {others[0].basis === 'documented' ? 'Its docs give' : 'Its code gives'} no destination type for it
          {answer.disagreements.length > 0 ? ', but its docs and code differ here:' : '.'}
        </p>
      )}
      {answer.disagreements.length > 0 && <DisagreementTable disagreements={answer.disagreements} />}
    </div>
  );
}

interface FindingsProps {
  /** All from the tool's code, or all from its docs. */
  readonly answers: readonly Answer[];
  readonly onSetting?: (setting: SettingChoice) => void;
  readonly actions?: (finding: Finding) => ReactNode;
}

/** The findings for everyday values, then those for rare ones. One that holds in a single phase says which. */
function Findings({ answers, onSetting, actions }: FindingsProps): ReactNode {
  const findings = leadingFindings(answers.map((each) => ({ ...each, leads: true })));
  const card = (finding: Finding): ReactNode => {
    const holders = answers.filter((each) => each.findings.some(({ id }) => id === finding.id));
    const phase = holders.length < answers.length ? holders[0]?.phase : undefined;
    const message = messageAcrossPhases(finding, answers);
    return (
      <FindingCard key={finding.id} finding={{ ...finding, message }} onSetting={onSetting}>
        {phase && <p className="caption">Only in {PHASE_PHRASES[phase]}.</p>}
        {actions?.(finding)}
      </FindingCard>
    );
  };
  const everyday = findings.filter(({ reach }) => reach === 'ordinary');
  const rare = findings.filter(({ reach }) => reach === 'edge');
  return (
    <>
      {everyday.map(card)}
      {rare.length > 0 && (
        <details open={!everyday.length || rare.some(({ prominent }) => prominent)}>
          <summary className="font-medium">{count(rare.length, 'rare value needs', 'rare values need')} care</summary>
          <div className="mt-3 space-y-5">{rare.map(card)}</div>
        </details>
      )}
    </>
  );
}

interface Props extends Omit<FindingsProps, 'answers'> {
  readonly answer: TypeAnswer;
  /** Shown before the evidence. */
  readonly children?: ReactNode;
}

/** All that is known of a type or a column on one route. */
export function TypeAnswerView({ answer, children, ...handlers }: Props): ReactNode {
  const leading = answer.answers.filter(({ leads }) => leads);
  const known = new Set(leading.flatMap(({ findings }) => findings.map(({ id }) => id)));
  const others = answer.answers
    .filter(({ leads, silent }) => !leads && !silent)
    .map((each) => ({ ...each, findings: each.findings.filter(({ id }) => !known.has(id)) }));
  return (
    <div className="space-y-5">
      <DocsAndCode answer={answer} />
      <Findings answers={leading} {...handlers} />
      {others.some(({ findings }) => findings.length) && (
        <details>
          <summary className="font-medium">
            Findings that come only from {others[0]?.basis === 'documented' ? 'its docs' : 'its code'}
          </summary>
          <div className="mt-3 space-y-5">
            <Findings answers={others} {...handlers} />
          </div>
        </details>
      )}
      {children}
      <div className="space-y-1.5 border-t border-line pt-3">
        <p className="font-medium">How we know</p>
        <EvidenceList evidence={answer.answers.flatMap(({ evidence }) => evidence)} />
      </div>
    </div>
  );
}
