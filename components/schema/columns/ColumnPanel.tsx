import { type ReactNode, useEffect, useRef } from 'react';
import type { Finding } from '../../../lib/answers/answer';
import { allSettings, routeName, settingsOn } from '../../../lib/answers/routes';
import type { ValueState } from '../../../lib/links/value-state';
import { placeKey, placeName } from '../../../lib/review/choices';
import type { ReviewedColumn } from '../../../lib/review/model';
import { accept, withdraw } from '../../../lib/review/places';
import { countText } from '../../../lib/review/wording';
import { parseSourceType } from '../../../lib/sources/registry';
import type { Setting } from '../../../lib/tools/tool';
import { TypeAnswerView } from '../../answers/TypeAnswerView';
import { SettingField } from '../../routes/SettingsForm';
import { go } from '../../state/address';
import { SidePanel } from '../../ui/SidePanel';
import { AcceptForm, SMALL_BUTTON } from '../findings/AcceptForm';
import { overrideOf, settingText, withLeftOut, withOverride } from '../workspace/choices';
import { applySetting, type Workspace } from '../workspace/workspace';

interface Props {
  readonly column: ReviewedColumn;
  readonly workspace: Workspace;
}

/** The column's own settings, with only the choices that its type allows. */
function settingsOf({ column, workspace }: Props): Setting[] {
  const { route } = workspace.review;
  return settingsOn(route)
    .filter(({ scope }) => scope === 'column')
    .flatMap((setting) => {
      const allowed = setting.choicesFor?.(parseSourceType(route.from, column.answer.sourceType));
      if (!allowed) return [setting];
      return allowed.length ? [{ ...setting, choices: [setting.default, ...allowed] }] : [];
    });
}

function FindingActions({ finding, column, workspace }: Props & { readonly finding: Finding }): ReactNode {
  const { review, subject, change } = workspace;
  const { id, title, fix, example } = finding;
  const { override } = fix;
  const name = placeName(column);
  const [found] = review.causes.flatMap((cause) =>
    (cause.id === id ? cause.groups : []).flatMap((group) => {
      const at = group.places.findIndex(({ order }) => order === column.order);
      return at < 0 ? [] : [{ cause, accepted: group.accepted, counted: group.counts?.[at] }];
    }),
  );
  const tryValue = (value: string): void => {
    const { from, tool, to, lead, settings } = review.route;
    const own = Object.entries(overrideOf(subject.choices, column)).filter(([key]) =>
      settingsOn(review.route).some((setting) => setting.name === key),
    );
    const all = { [tool]: { ...settings, ...Object.fromEntries(own) } };
    const state: Partial<ValueState> = {
      type: column.answer.sourceType,
      notNull: column.notNull,
      value,
      from,
      tool,
      to,
      lead,
      settings: all,
    };
    go({ screen: 'value', state });
  };
  const witness = example?.described ? undefined : example?.before;
  return (
    <>
      {found?.counted && <p className="font-medium">In your data: {countText(found.counted)}.</p>}
      {found?.accepted !== undefined && (
        <p className="wrap-anywhere">
          <span className="font-semibold">Accepted.</span> {found.accepted}
        </p>
      )}
      <div className="flex flex-wrap items-center gap-1.5 empty:hidden">
        {found && override && (
          <button
            type="button"
            className={SMALL_BUTTON}
            onClick={() =>
              change(
                { choices: withOverride(subject.choices, column, override) },
                `Set ${settingText(override)} on ${name}.`,
              )
            }
          >
            <span>
              Set <code className="text-xs">{settingText(override)}</code> here
            </span>
          </button>
        )}
        {typeof witness === 'string' && (
          <button type="button" className={SMALL_BUTTON} onClick={() => tryValue(witness)}>
            Try this value
          </button>
        )}
        {found?.accepted !== undefined && (
          <button
            type="button"
            className={SMALL_BUTTON}
            onClick={() =>
              change({ choices: withdraw(subject.choices, found.cause, [column]) }, `Reopened “${title}” for ${name}.`)
            }
          >
            Reopen
          </button>
        )}
        {found && found.accepted === undefined && (
          <AcceptForm
            label="Accept here…"
            onAccept={(reason) =>
              change(
                { choices: accept(subject.choices, found.cause, reason, [column]) },
                `Accepted “${title}” for ${name}.`,
              )
            }
          />
        )}
      </div>
    </>
  );
}

export function ColumnPanel({ onClose, ...props }: Props & { readonly onClose: () => void }): ReactNode {
  const { column, workspace } = props;
  const { subject, review, change } = workspace;
  const { notNull, arrivesAs, answer } = column;
  const settings = settingsOf(props);
  const ofRoute = allSettings(review.route);
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current?.focus({ preventScroll: true }), []);
  const leaveOut = (): void => {
    const choices = withLeftOut(subject.choices, [column], true);
    change({ choices }, `Left out ${placeName(column)}.`);
  };
  return (
    <SidePanel
      title={<code className="text-base">{placeName(column)}</code>}
      subtitle={`${answer.sourceType}${notNull ? ' not null' : ''} · ${routeName(review.route)}${arrivesAs === column.column ? '' : `, as ${arrivesAs}`}`}
      actions={
        <button type="button" className="button" onClick={leaveOut}>
          Leave out
        </button>
      }
      onClose={onClose}
    >
      <div ref={body} tabIndex={-1} className="space-y-3 outline-none">
        {settings.length > 0 && (
          <fieldset className="min-w-0 divide-y divide-line">
            <legend className="caption border-0">For this column only</legend>
            {settings.map((setting) => {
              const { name } = setting;
              return (
                <SettingField
                  key={placeKey(column) + name}
                  setting={setting}
                  value={overrideOf(subject.choices, column)[name] ?? ofRoute[name] ?? setting.default}
                  onChange={(value) =>
                    change({
                      choices: withOverride(subject.choices, column, {
                        name,
                        value: value === setting.default ? undefined : value,
                      }),
                    })
                  }
                />
              );
            })}
          </fieldset>
        )}
        <TypeAnswerView
          answer={answer}
          onSetting={(setting) => applySetting(workspace, setting)}
          actions={(finding) => <FindingActions finding={finding} {...props} />}
        />
      </div>
    </SidePanel>
  );
}
