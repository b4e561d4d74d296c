import { type ReactNode, useMemo } from 'react';
import { matrixRows } from '../../lib/answers/matrix';
import type { ValueState } from '../../lib/links/value-state';
import type { DeclaredType, SourceType } from '../../lib/model/types';
import { examplesOf, sourceHas } from '../../lib/sources/registry';
import { sourceOptions } from '../routes/options';
import type { Work } from '../state/use-work';
import { Checkbox, Segmented } from '../ui/Choice';
import { typeSuggestions } from './known-types';
import { resolveType } from './resolve-type';
import { SuggestField } from './SuggestField';
import { TimeZoneField } from './TimeZoneField';
import { ValueField } from './ValueField';

interface Props {
  readonly state: ValueState;
  readonly type?: SourceType;
  readonly declared: readonly DeclaredType[];
  readonly change: Work<ValueState>['change'];
}

export function ValueForm({ state, type, declared, change }: Props): ReactNode {
  const { from, value, isNull } = state;
  const sources = sourceOptions();
  const examples = type ? examplesOf(type) : [];
  const suggestions = useMemo(() => typeSuggestions(from, declared), [from, declared]);

  const withType = (source: string, declaration: string): Partial<ValueState> => {
    const next = resolveType(source, declaration, declared).type;
    // An example gives way to the new type's; what the user typed stays.
    const everyday = next && !state.typed ? examplesOf(next)[0]?.text : undefined;
    return { from: source, type: declaration, value: everyday ?? value };
  };

  return (
    <div className="space-y-3">
      {sources.length > 1 && (
        <Segmented
          label="Source system"
          value={from}
          options={sources}
          onChange={(next) =>
            change({ ...withType(next, matrixRows(next)[0]?.name ?? ''), tool: undefined, to: undefined })
          }
        />
      )}
      <SuggestField
        label="Type"
        value={state.type}
        suggestions={suggestions}
        invalid={!type}
        onChange={(next) => change(withType(from, next))}
      />
      <ValueField
        value={value}
        isNull={isNull}
        onChange={(next) => change({ value: next, isNull: false, typed: next !== '' })}
      />
      {sourceHas(from, 'declared-types') && (
        <p className="text-xs text-soft print:hidden">
          As psql prints it, or a SQL literal such as <code className="text-xs">'abc'</code> or{' '}
          <code className="text-xs">ARRAY[1,NULL]</code>. It is never run as SQL.
        </p>
      )}
      <fieldset className="print:hidden">
        <legend className="caption mb-1">Values to try</legend>
        <div className="flex flex-wrap gap-1.5">
          {examples.map(({ label, text }) => (
            <button
              key={label}
              type="button"
              className="chip"
              title={text.slice(0, 200)}
              aria-pressed={!isNull && text === value}
              onClick={() =>
                change({ value: text, isNull: false, typed: false }, state.typed ? 'the example' : undefined)
              }
            >
              {label}
            </button>
          ))}
          <button type="button" className="chip" aria-pressed={isNull} onClick={() => change({ isNull: !isNull })}>
            NULL
          </button>
        </div>
      </fieldset>
      <Checkbox checked={state.notNull} onChange={(notNull) => change({ notNull })}>
        The column is NOT NULL
      </Checkbox>
      {sourceHas(from, 'time-zones') && (
        <TimeZoneField value={state.timeZone} onChange={(timeZone) => change({ timeZone })} />
      )}
    </div>
  );
}
