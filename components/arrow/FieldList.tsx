import { type ReactNode, useState } from 'react';
import { headline } from '../../lib/answers/answer';
import { count } from '../../lib/text';
import { TypeAnswerView } from '../answers/TypeAnswerView';
import { VerdictMark } from '../answers/VerdictMark';
import type { FieldAnswer } from '../worker/arrow';

/** More fields than this come a batch at a time. */
const BATCH = 50;

function FieldLine({ field: { name, nullable, note, answer } }: { readonly field: FieldAnswer }): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ target, currentTarget }) => target === currentTarget && setOpen(currentTarget.open)}>
      <summary className="grid grid-cols-[minmax(0,1fr)_auto] gap-x-3 px-3 py-1.5 -outline-offset-2 hover:bg-panel">
        <span className="wrap-anywhere">
          <span className="mr-1 font-medium">{name}</span>{' '}
          <code className="text-xs text-soft">
            {answer.sourceType}
            {!nullable && ' not null'}
          </code>{' '}
          <code className="inline-block text-xs">→ {headline(answer.answers, answer.verdict).type ?? 'no type'}</code>{' '}
          {answer.disagreements.length > 0 && (
            <span className="inline-block text-xs text-accent">docs and code differ</span>
          )}
          {note && <span className="block text-xs text-soft">{note}</span>}
        </span>{' '}
        <VerdictMark verdict={answer.verdict} />
      </summary>
      {open && (
        <div className="px-3 pt-1 pb-3">
          <TypeAnswerView answer={answer} />
        </div>
      )}
    </details>
  );
}

/** The file's schema on a route. Its verdicts are for any ordinary value, where the grid's are for the values there are. */
export function FieldList({ fields }: { readonly fields: readonly FieldAnswer[] }): ReactNode {
  const [shown, setShown] = useState(BATCH);
  return (
    <section aria-label="Schema" className="space-y-1">
      <h2 className="caption">Schema: what each type becomes, whatever the rows</h2>
      <ul className="card divide-y divide-line overflow-hidden">
        {fields.slice(0, shown).map((field, at) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: Arrow lets two fields have one name
          <li key={at}>
            <FieldLine field={field} />
          </li>
        ))}
      </ul>
      {fields.length > shown && (
        <button type="button" className="link" onClick={() => setShown(shown + BATCH)}>
          Show more of the {count(fields.length, 'field')}
        </button>
      )}
    </section>
  );
}
