import { type ReactNode, useMemo, useRef } from 'react';
import type { Finding } from '../../lib/answers/answer';
import { answerColumn, answerType, leadingFindings, type TypeAnswer } from '../../lib/answers/type-answer';
import { messageOf } from '../../lib/errors';
import type { ValueState } from '../../lib/links/value-state';
import { undeclaredIn } from '../../lib/model/types';
import type { SettingChoice } from '../../lib/rules/cause';
import { examplesOf, parseSourceType } from '../../lib/sources/registry';
import type { Route } from '../../lib/tools/tool';
import { FindingCard } from '../answers/FindingCard';
import { TypeAnswerView } from '../answers/TypeAnswerView';
import { withSetting } from '../routes/settings';
import { useTools } from '../routes/use-tools';
import { go } from '../state/address';
import { ErrorNotice } from '../ui/Notice';
import { CellFrame, type CellProps } from './CellFrame';

interface Details {
  readonly answer: TypeAnswer;
  /** What a nullable column adds. */
  readonly ofNull: readonly Finding[];
  /** Absent where no value can be read. */
  readonly everyday?: string;
}

/** A link may name a type that is refused. The result is then the reason. */
function detailsOf(declaration: string, route: Route): Details | string {
  try {
    const type = parseSourceType(route.from, declaration);
    const answer = answerType(route, type);
    const own = new Set(leadingFindings(answer.answers).map(({ id }) => id));
    const ofNull = leadingFindings(answerColumn(route, type, {}).answers).filter(({ id }) => !own.has(id));
    return { answer, ofNull, everyday: undeclaredIn(type) ? undefined : examplesOf(type)[0]?.text };
  } catch (error) {
    return messageOf(error);
  }
}

export function CellPanel(props: CellProps): ReactNode {
  const { declaration, column, change } = props;
  const { route } = column;
  const { settings } = props.state;
  const loading = useTools([route]);
  const isReady = !loading;
  const details = useMemo(() => isReady && detailsOf(declaration, route), [isReady, declaration, route]);
  const body = useRef<HTMLDivElement>(null);
  if (details === false) return <CellFrame {...props}>{loading}</CellFrame>;
  const everyday = typeof details === 'string' ? undefined : details.everyday;

  const onSetting = (setting: SettingChoice): void => {
    change({ settings: withSetting(settings, route.tool, setting) });
    // The button goes with its finding.
    body.current?.focus();
  };
  const tryButton = (label: string, className: string, value: string | null | undefined): ReactNode => {
    if (route.recording || everyday === undefined || typeof value !== 'string') return null;
    const { from, tool, to, lead } = route;
    const state: Partial<ValueState> = { type: declaration, value, from, tool, to, lead, settings };
    return (
      <button type="button" className={className} onClick={() => go({ screen: 'value', state })}>
        {label}
      </button>
    );
  };

  return (
    <CellFrame {...props} actions={tryButton('Try a value', 'button', everyday)}>
      <div ref={body} tabIndex={-1} className="scroll-mt-24 outline-none">
        {typeof details === 'string' ? (
          <ErrorNotice>{details}</ErrorNotice>
        ) : (
          <TypeAnswerView
            answer={details.answer}
            onSetting={onSetting}
            actions={({ example }) =>
              !example?.described && tryButton('Try this value', 'link text-xs print:hidden', example?.before)
            }
          >
            {details.ofNull.length > 0 && (
              <details
                open={!leadingFindings(details.answer.answers).length}
                className="space-y-3 border-t border-line pt-3"
              >
                <summary className="font-medium">If the column is nullable: {details.ofNull[0]?.title}</summary>
                {details.ofNull.map((finding) => (
                  <FindingCard key={finding.id} finding={finding} onSetting={onSetting} />
                ))}
              </details>
            )}
          </TypeAnswerView>
        )}
      </div>
    </CellFrame>
  );
}
