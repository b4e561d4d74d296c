import type { CSSProperties, ReactNode } from 'react';
import type { ChangeOutcome } from '../../lib/review/changes/changes';
import { sentences } from '../../lib/review/changes/effects';
import type { SettingChoice } from '../../lib/rules/cause';
import { count } from '../../lib/text';
import { aboutTool } from '../../lib/tools/registry';
import { VERDICT_BACKGROUNDS } from '../answers/backgrounds';
import { EvidenceList, Unconfirmed } from '../answers/EvidenceList';
import { FindingCard } from '../answers/FindingCard';
import { showChange } from '../answers/shown';
import { BeforeAfter } from '../answers/ValueText';
import { VerdictMark } from '../answers/VerdictMark';

export type OnSetting = (tool: string, setting: SettingChoice) => void;

export interface ToolOutcome {
  readonly tool: string;
  /** Absent where the change does not concern this tool. */
  readonly outcome?: ChangeOutcome;
}

/** The columns that a heading and the outcomes under it share, on an element styled by `across`. */
export const SIDE_BY_SIDE = 'lg:grid lg:grid-cols-[minmax(11rem,17%)_repeat(var(--tools),minmax(0,1fr))]';

export function across(tools: number): CSSProperties {
  return { '--tools': tools } as CSSProperties;
}

const LISTED_COLUMNS = 8;

interface VerdictsProps {
  readonly outcomes: readonly ToolOutcome[];
  /** Adds the beginning of the reason for each verdict, where there is room. */
  readonly previews?: boolean;
}

/** One cell of a heading for each tool. */
export function Verdicts({ outcomes, previews }: VerdictsProps): ReactNode {
  return outcomes.map(({ tool, outcome }) => (
    <span
      key={tool}
      className={`inline-block border-line pr-4 max-lg:bg-transparent max-lg:text-xs lg:border-l lg:px-3 lg:py-2 ${(outcome && VERDICT_BACKGROUNDS[outcome.verdict]) ?? ''}`}
    >
      <span className="mr-1.5 font-medium lg:block lg:text-xs lg:text-soft">{aboutTool(tool).name}</span>{' '}
      {outcome ? <VerdictMark verdict={outcome.verdict} /> : <span className="text-soft">no change</span>}{' '}
      {previews && (
        <span
          className={`line-clamp-2 text-xs text-soft wrap-anywhere print:line-clamp-none ${outcomes.length > 1 ? 'max-lg:hidden print:block' : ''}`}
        >
          {outcome && sentences([outcome.reason, outcome.effect, outcome.oldRows])}{' '}
        </span>
      )}
    </span>
  ));
}

function Columns({ columns }: Pick<ChangeOutcome, 'columns'>): ReactNode {
  const list = (part: typeof columns): ReactNode => (
    <ul>
      {part.map(({ name, type }) => (
        <li key={`${name} ${type}`}>
          <code>{name}</code>{' '}
          {type === null ? (
            <span className="text-soft">of a type that is not known</span>
          ) : (
            <code className="font-semibold">{type}</code>
          )}
        </li>
      ))}
    </ul>
  );
  if (columns.length <= LISTED_COLUMNS) return list(columns);
  return (
    <details>
      <summary>{count(columns.length, 'column')}</summary>
      {list(columns)}
    </details>
  );
}

interface Aspect {
  readonly label: string;
  /** Falsy where the outcome has nothing to say of it. */
  readonly view: (outcome: ChangeOutcome, onSetting: (setting: SettingChoice) => void) => ReactNode;
}

const ASPECTS: readonly Aspect[] = [
  {
    label: 'What it does',
    view: ({ effect, example }) => (
      <>
        <p>{effect}</p>
        {example && example.before !== example.after && (
          <div className="mt-1.5 w-fit rounded-md bg-panel px-2 py-1">
            <BeforeAfter {...showChange({ value: example.before }, { value: example.after })} />
          </div>
        )}
      </>
    ),
  },
  { label: 'Columns afterwards', view: ({ columns }) => columns.length > 0 && <Columns columns={columns} /> },
  { label: 'Old rows', view: ({ oldRows }) => oldRows },
  {
    label: 'New rows',
    view: ({ findings }, onSetting) =>
      findings.length > 0 &&
      findings.map((finding) => (
        <details key={finding.id + finding.message}>
          <summary>
            <VerdictMark verdict={finding.verdict} /> <span className="ml-1">{finding.title}</span>
          </summary>
          <div className="my-1.5 border-l-2 border-line pl-2">
            <FindingCard finding={finding} onSetting={onSetting} />
          </div>
        </details>
      )),
  },
  { label: 'Fix', view: ({ fix }) => fix },
  {
    label: 'How we know',
    view: ({ evidence, unconfirmed }) => (
      <div className="space-y-1">
        <Unconfirmed>{unconfirmed}</Unconfirmed>
        <EvidenceList evidence={[evidence]} />
      </div>
    ),
  },
];

interface Props {
  readonly outcomes: readonly ToolOutcome[];
  readonly onSetting: OnSetting;
}

/** One change, with the tools across and the same question on one line. On a narrow screen, tool after tool. */
export function Outcomes({ outcomes, onSetting }: Props): ReactNode {
  const aspects = ASPECTS.filter(({ view }) =>
    outcomes.some(({ outcome }) => outcome && view(outcome, () => undefined)),
  );
  const column = { gridRow: `span ${aspects.length}` };
  const cell = 'border-line px-3 py-1 lg:border-t lg:py-1.5';
  return (
    <div className={SIDE_BY_SIDE} style={across(outcomes.length)}>
      <div aria-hidden className="grid grid-rows-subgrid max-lg:hidden" style={column}>
        {aspects.map(({ label }) => (
          <p key={label} className={`caption leading-5 lg:pl-7 ${cell}`}>
            {label}
          </p>
        ))}
      </div>
      {outcomes.map(({ tool, outcome }) => (
        <div
          key={tool}
          data-tool={tool}
          className="grid-rows-subgrid border-line wrap-anywhere max-lg:border-t max-lg:pb-2 lg:grid lg:border-l"
          style={column}
        >
          <h3 className="px-3 pt-2 lg:sr-only">
            <span className="mr-1.5 font-semibold">{aboutTool(tool).name}</span>{' '}
            {outcome && <VerdictMark verdict={outcome.verdict} />}
          </h3>
          {aspects.map(({ label, view }, at) => {
            const content = outcome
              ? view(outcome, (setting) => onSetting(tool, setting))
              : at === 0 && 'This does not concern it.';
            return (
              <div key={label} className={`${cell} ${content ? '' : 'max-lg:hidden'}`}>
                {content && <p className="caption lg:sr-only">{label}</p>}
                <div className="max-w-3xl">{content}</div>
              </div>
            );
          })}
        </div>
      ))}
    </div>
  );
}
