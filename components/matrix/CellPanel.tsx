import { type ReactNode, useMemo, useRef } from 'react';
import type { Finding } from '../../lib/answers/answer';
import { routeName } from '../../lib/answers/routes';
import { answerColumn, answerType, leadingFindings, type TypeAnswer } from '../../lib/answers/type-answer';
import { messageOf } from '../../lib/errors';
import type { ValueState } from '../../lib/links/value-state';
import { undeclaredIn } from '../../lib/model/types';
import type { SettingChoice } from '../../lib/rules/cause';
import { examplesOf, parseSourceType } from '../../lib/sources/registry';
import type { Route } from '../../lib/tools/tool';
import { FindingCard } from '../answers/FindingCard';
import { TypeAnswerView } from '../answers/TypeAnswerView';
import { type SettingsByTool, withSetting } from '../routes/settings';
import { go } from '../state/address';
import { ErrorNotice } from '../ui/Notice';
import { SidePanel } from '../ui/SidePanel';
import type { ChangeMatrix } from './MatrixToolbar';

interface Props {
  readonly declaration: string;
  readonly route: Route;
  readonly settings: SettingsByTool;
  readonly change: ChangeMatrix;
}

interface Details {
  readonly answer: TypeAnswer;
  /** What a nullable column adds. */
  readonly ofNull: readonly Finding[];
  /** Absent where no value can be read. */
  readonly everyday?: string;
}

/** A link may name a type that is refused, which gives the reason. */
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

export function CellPanel({ declaration, route, settings, change }: Props): ReactNode {
  const details = useMemo(() => detailsOf(declaration, route), [declaration, route]);
  const everyday = typeof details === 'string' ? undefined : details.everyday;
  const body = useRef<HTMLDivElement>(null);

  const close = (): void => {
    document.querySelector<HTMLElement>('[aria-expanded=true]:is(.matrix-cell, .link)')?.focus();
    change({ open: undefined });
  };
  const onSetting = (setting: SettingChoice): void => {
    change({ settings: withSetting(settings, route.tool, setting) });
    // The button goes with its finding.
    body.current?.focus();
  };
  const tryButton = (label: string, className: string, value: string | null | undefined): ReactNode => {
    if (everyday === undefined || typeof value !== 'string') return null;
    const { from, tool, to, lead } = route;
    const state: Partial<ValueState> = { type: declaration, value, from, tool, to, lead, settings };
    return (
      <button type="button" className={className} onClick={() => go({ screen: 'value', state })}>
        {label}
      </button>
    );
  };

  return (
    <SidePanel
      key={`${declaration} ${route.tool} ${route.to}`}
      title={<code className="text-base">{declaration}</code>}
      subtitle={routeName(route)}
      actions={tryButton('Try a value', 'button', everyday)}
      onClose={close}
    >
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
              <div className="space-y-3 border-t border-line pt-3">
                <p className="caption">If the column is nullable</p>
                {details.ofNull.map((finding) => (
                  <FindingCard key={finding.id} finding={finding} onSetting={onSetting} />
                ))}
              </div>
            )}
          </TypeAnswerView>
        )}
      </div>
    </SidePanel>
  );
}
