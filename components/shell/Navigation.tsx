import { type MouseEvent, type ReactNode, useEffect } from 'react';
import type { Link } from '../../lib/links/fragment';
import { address, go, lastMatrixFragment } from '../state/address';
import { useStore } from '../state/store';
import { HOME, SCREENS, type Screen } from './screens';

const SECTIONS = SCREENS.filter((screen) => SCREENS.find(({ section }) => section === screen.section) === screen);

/** Where the user last was in each section and on each screen, so that coming back finds it as it was. */
const lastSeen = new Map<string, Link>();

interface TabProps {
  readonly screen: Screen;
  readonly label: string;
  readonly memory: string;
  readonly current: boolean;
}

function Tab({ screen, label, memory, current }: TabProps): ReactNode {
  const open = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (current) return;
    const fragment = screen === HOME && !lastSeen.has(memory) && lastMatrixFragment();
    if (fragment) location.hash = fragment;
    else go(lastSeen.get(memory) ?? { screen: screen.id });
  };
  return (
    <a
      href={`#${screen.id}`}
      onClick={open}
      aria-current={current ? 'page' : undefined}
      className="-mb-px border-b-2 border-transparent px-2 py-2.5 whitespace-nowrap text-soft -outline-offset-2 hover:text-ink aria-[current]:border-ink aria-[current]:font-medium aria-[current]:text-ink md:px-3"
    >
      {label}
    </a>
  );
}

export function Navigation({ screen }: { readonly screen: Screen }): ReactNode {
  const here = useStore(address);
  useEffect(() => {
    if (here === address.initial) return;
    const link = { screen: screen.id, state: here.screen === screen.id ? here.state : undefined };
    lastSeen.set(screen.id, link).set(screen.section, link);
  }, [here, screen]);
  const tabs = SCREENS.filter(({ section }) => section === screen.section);
  return (
    <header className="print:hidden">
      <div className="flex flex-wrap items-center gap-x-2 border-b border-line px-4 md:gap-x-5">
        <a href={`#${SECTIONS[0]?.id}`} className="py-2 text-base font-semibold tracking-tight">
          type<span className="text-soft">atlas</span>
        </a>
        <nav aria-label="Screens" className="flex">
          {SECTIONS.map((first) => (
            <Tab
              key={first.id}
              screen={first}
              label={first.section}
              memory={first.section}
              current={first.section === screen.section}
            />
          ))}
        </nav>
        <p className="ml-auto text-xs text-soft max-lg:hidden">
          What arrives when you replicate Postgres, what is lost, and how we know
        </p>
      </div>
      {tabs.length > 1 && (
        <nav aria-label={screen.section} className="flex flex-wrap border-b border-line bg-panel px-2 md:px-1">
          {tabs.map((tab) => (
            <Tab key={tab.id} screen={tab} label={tab.tab ?? tab.section} memory={tab.id} current={tab === screen} />
          ))}
        </nav>
      )}
    </header>
  );
}
