import type { ReactNode } from 'react';
import { Checkbox, toggled } from '../ui/Choice';
import type { Option } from './options';

interface Props {
  readonly options: readonly Option[];
  /** An empty list means all tools. */
  readonly tools: readonly string[];
  readonly onChange: (tools: string[]) => void;
}

export function ToolChecklist({ options, tools, onChange }: Props): ReactNode {
  return (
    <fieldset className="space-y-2">
      <legend className="text-soft">Tick the tools to compare. With none ticked, you see them all.</legend>
      <div className="grid grid-cols-2 gap-x-4">
        {options.map(({ id, name }) => (
          <Checkbox key={id} checked={tools.includes(id)} onChange={() => onChange(toggled(tools, id))}>
            {name}
          </Checkbox>
        ))}
      </div>
      <p className="flex flex-wrap items-center justify-between gap-2">
        <a className="link" href="#measure">
          My tool is not listed
        </a>
        <button type="button" className="button" disabled={!tools.length} onClick={() => onChange([])}>
          Show all tools
        </button>
      </p>
    </fieldset>
  );
}
