import type { ReactNode } from 'react';
import { count } from '../../../lib/text';
import { Paged } from '../../ui/Paged';
import { SMALL_BUTTON } from '../findings/AcceptForm';
import { PlaceNames } from '../findings/PlaceNames';
import { overridesBySetting, settingText } from '../workspace/choices';
import type { Workspace } from '../workspace/workspace';

/** A cured finding is gone, so this is where its cure shows. */
export function Overrides({ subject, change, openColumn }: Workspace): ReactNode {
  const groups = overridesBySetting(subject);
  if (!groups.length) return null;
  const remove = (text: string): void => {
    const overrides = subject.choices.overrides?.flatMap((override) => {
      const kept = Object.entries(override.settings).filter(([name, value]) => settingText({ name, value }) !== text);
      return kept.length ? [{ ...override, settings: Object.fromEntries(kept) }] : [];
    });
    change({ choices: { ...subject.choices, overrides } }, `Removed ${text}.`);
  };
  return (
    <section aria-label="Column overrides">
      <h2 className="font-semibold">Column overrides</h2>
      <ul className="card mt-1.5 divide-y divide-line">
        {groups.map(([text, columns]) => (
          <li key={text} className="flex items-start justify-between gap-3 px-3 py-2">
            <div className="min-w-0 text-xs">
              <p>
                <code className="font-semibold">{text}</code> on {count(columns.length, 'column')}
              </p>
              <Paged items={columns} size={12}>
                {(shown) => (
                  <p>
                    <PlaceNames places={shown} onOpen={openColumn} />
                  </p>
                )}
              </Paged>
            </div>
            <button type="button" className={`${SMALL_BUTTON} shrink-0`} onClick={() => remove(text)}>
              Remove
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
