import type { ReactNode } from 'react';
import { usePicks } from '../state/picks';
import { Select } from '../ui/Choice';
import { toolOptions } from './options';
import { pickedTools } from './picked';

interface ToolChoice {
  readonly tool?: string;
  readonly tools?: string[];
}

interface Props extends ToolChoice {
  readonly from: string;
  readonly to?: string;
  readonly onChange: (choice: ToolChoice) => void;
}

const ALL = '';
const SEVERAL = 'several';

/** One tool, all of them, or those that the user or a link has picked. */
export function ToolSelect({ from, to, tool, tools, onChange }: Props): ReactNode {
  const picks = usePicks();
  const several = tools ?? pickedTools(picks);
  const options = toolOptions({ from, to });
  const names = options.filter(({ id }) => several?.includes(id)).map(({ name }) => name);
  const group = names.length ? [{ id: SEVERAL, name: `Picked: ${names.join(', ')}` }] : [];
  return (
    <Select
      label="Tool"
      value={tool ?? (tools && names.length ? SEVERAL : ALL)}
      options={[...group, { id: ALL, name: 'All tools' }, ...options]}
      onChange={(id) =>
        onChange(id === SEVERAL ? { tool: undefined, tools: several } : { tool: id || undefined, tools: undefined })
      }
    />
  );
}
