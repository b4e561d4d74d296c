import { type ReactNode, useState } from 'react';
import { InputError } from '../../../lib/errors';
import type { Catalog } from '../../../lib/model/catalog';
import { type Choices, type PlacePattern, uniquePlaces } from '../../../lib/review/choices';
import { findScopeEntries, patternText, publicationNotes } from '../../../lib/review/scope-rules';
import { Select } from '../../ui/Choice';
import { SMALL_BUTTON } from '../findings/AcceptForm';
import type { Workspace } from '../workspace/workspace';

const LISTS = [
  { name: 'Leave out', places: 'leftOut', patterns: 'leftOutPatterns' },
  { name: 'Replicate only', places: 'only', patterns: 'onlyPatterns' },
] as const;
type List = (typeof LISTS)[number];

interface Props {
  readonly catalog: Catalog;
  readonly workspace: Workspace;
}

function withEntry(catalog: Catalog, choices: Choices, list: List, text: string): Choices {
  const found = findScopeEntries(catalog, [text]);
  const kind = found.patterns.length ? 'patterns' : 'places';
  const entries = uniquePlaces([...(choices[list[kind]] ?? []), ...found[kind]]);
  return { ...choices, [list[kind]]: entries, ...(list.places === 'only' && { publication: undefined }) };
}

function PublicationPicker({ catalog, workspace: { subject, change } }: Props): ReactNode {
  const { choices } = subject;
  const names = new Set([...(catalog.publications ?? []).map(({ name }) => name), choices.publication ?? []].flat());
  if (!names.size) return null;
  const pick = (name: string): void =>
    change(
      {
        choices: {
          ...choices,
          publication: name || undefined,
          only: undefined,
          onlyPatterns: undefined,
          included: undefined,
        },
      },
      name ? `Took the scope from the publication ${name}.` : 'The scope no longer follows a publication.',
    );
  return (
    <Select
      label="Follow a publication"
      value={choices.publication ?? ''}
      options={[{ id: '', name: 'None' }, ...[...names].map((name) => ({ id: name, name }))]}
      onChange={pick}
    />
  );
}

/** Patterns and a publication, which also cover tables that are added later. */
export function ScopeRules({ catalog, workspace }: Props): ReactNode {
  const { subject, change } = workspace;
  const { choices } = subject;
  const [text, setText] = useState('');
  const [error, setError] = useState<string>();
  const add = (list: List): void => {
    if (!text.trim()) return;
    try {
      change({ choices: withEntry(catalog, choices, list, text.trim()) }, `${list.name} ${text.trim()}.`);
      setText('');
    } catch (thrown) {
      if (!(thrown instanceof InputError)) throw thrown;
      setError(thrown.message);
    }
  };
  const remove = (list: List, pattern: PlacePattern): void =>
    change(
      { choices: { ...choices, [list.patterns]: choices[list.patterns]?.filter((other) => other !== pattern) } },
      `Removed the pattern ${patternText(pattern)}.`,
    );
  return (
    <div className="space-y-1.5">
      <div className="flex flex-wrap items-center gap-x-4 gap-y-1.5">
        <form
          className="flex flex-wrap items-center gap-1.5"
          onSubmit={(event) => {
            event.preventDefault();
            add(LISTS[0]);
          }}
        >
          <input
            aria-label="Pattern"
            placeholder="partman.* or *.password"
            className="field w-52 font-mono"
            autoCapitalize="off"
            spellCheck={false}
            value={text}
            onChange={({ target }) => {
              setText(target.value);
              setError(undefined);
            }}
          />
          {LISTS.map((list) => (
            <button key={list.name} type="button" className={SMALL_BUTTON} onClick={() => add(list)}>
              {list.name}
            </button>
          ))}
        </form>
        <PublicationPicker catalog={catalog} workspace={workspace} />
      </div>
      {error && (
        <p role="alert" className="text-fails wrap-anywhere">
          {error}
        </p>
      )}
      <ul aria-label="Patterns" className="flex flex-wrap gap-1.5 empty:hidden">
        {LISTS.flatMap((list) =>
          (choices[list.patterns] ?? []).map((pattern) => (
            <li key={list.name + patternText(pattern)} className="rounded bg-panel px-2 text-xs wrap-anywhere">
              {list.name} <code className="text-xs">{patternText(pattern)}</code>{' '}
              <button type="button" className="link ml-1 min-h-6" onClick={() => remove(list, pattern)}>
                Remove<span className="sr-only"> {patternText(pattern)}</span>
              </button>
            </li>
          )),
        )}
      </ul>
      {choices.publication !== undefined && (
        <p className="text-soft">{publicationNotes(catalog, choices)?.join(' ')}</p>
      )}
    </div>
  );
}
