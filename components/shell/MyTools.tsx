import type { ReactNode } from 'react';
import type { Menu } from '../matrix/menu';
import { ToolChecklist } from '../routes/ToolChecklist';
import { type Picks, setPicks, usePicks } from '../state/picks';
import { Select } from '../ui/Choice';
import { Popover } from '../ui/Popover';

const ANY = { id: '', name: 'Not chosen yet' };

/** Shows and changes the destination and tools that every screen starts from. */
export function MyTools({ menu, onPicked }: { readonly menu: Menu; readonly onPicked: () => void }): ReactNode {
  const picks = usePicks();
  const pick = (patch: Partial<Picks>): void => {
    setPicks(patch);
    onPicked();
  };
  const destinations = menu.destinations.filter(({ sources }) => sources.some(({ id }) => id === 'postgres'));
  const destination = destinations.find(({ id }) => id === picks.to);
  const isTicked = (id: string): boolean => picks.tools.includes(id);
  const tools = menu.tools.filter(
    ({ id, destinations: { postgres } }) => !destination || isTicked(id) || postgres?.includes(destination.id),
  );
  const names = tools.filter(({ id }) => isTicked(id)).map(({ name }) => name);
  const summary = [names.length > 2 ? `${names.length} tools` : names.join(', '), destination?.name].filter(Boolean);
  return (
    <Popover
      title="Pick once, for all screens"
      className="button min-w-0 shrink"
      button={
        <>
          My tools{' '}
          {summary.length > 0 && <span className="truncate font-medium text-accent">{summary.join(' → ')}</span>}
        </>
      }
    >
      <div className="space-y-3">
        <p className="text-soft">This browser remembers your choice. A link still opens what it holds.</p>
        <Select
          label="My destination"
          value={destination?.id ?? ANY.id}
          options={[ANY, ...destinations]}
          onChange={(id) => pick({ to: id || undefined })}
        />
        <ToolChecklist options={tools} tools={picks.tools} onChange={(ids) => pick({ tools: ids })} />
      </div>
    </Popover>
  );
}
