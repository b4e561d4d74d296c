import { Fragment, type MouseEvent, type ReactNode, useEffect } from 'react';
import type { Link } from '../../lib/links/fragment';
import { lastMatrixLink } from '../matrix/last-state';
import type { Menu, MenuTool } from '../matrix/menu';
import { address, go } from '../state/address';
import { useStore } from '../state/store';
import { MyTools } from './MyTools';
import { HOME, SCREENS, type Screen } from './screens';

/** The user's path, from choosing a tool to checking what it delivered, and then the jobs beside it. */
const PATH = {
  Matrix: 'Choose a tool',
  Schema: 'Review and plan',
  Changes: 'Check migrations',
  Verify: 'Check a sync',
};
const BESIDE = { Values: 'Try your data', Measure: 'Any other tool' };

const TAB =
  '-mb-px flex flex-col justify-center border-b-2 border-transparent px-1 py-2 whitespace-nowrap text-soft -outline-offset-2 hover:text-ink aria-[current]:border-ink aria-[current]:text-ink md:px-3';

/** Where the user last was in each section and on each screen, so that coming back finds it as it was. */
const lastSeen = new Map<string, Link>();

interface TabProps {
  readonly screen: Screen;
  readonly current: boolean;
  /** Where a plain click leads. */
  readonly link: () => Link | undefined;
  readonly children: ReactNode;
}

function Tab({ screen, current, link, children }: TabProps): ReactNode {
  const open = (event: MouseEvent): void => {
    if (event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    if (!current) go(link() ?? { screen: screen.id });
  };
  return (
    <a href={`#${screen.id}`} onClick={open} aria-current={current ? 'page' : undefined} className={TAB}>
      {children}
    </a>
  );
}

/** Above a screen that only one tool has. */
function BackToTool({ tool, title }: { readonly tool: MenuTool; readonly title?: string }): ReactNode {
  return (
    <p className="flex flex-wrap gap-x-2 border-b border-line bg-panel px-4 py-2">
      <button type="button" className="link" onClick={() => go({ screen: HOME.id, state: { tool: tool.id } })}>
        {tool.name}
      </button>
      <span aria-hidden className="text-soft">
        ›
      </span>
      {title}
    </p>
  );
}

export function Navigation({ screen, menu }: { readonly screen: Screen; readonly menu: Menu }): ReactNode {
  const here = useStore(address);
  useEffect(() => {
    if (here === address.initial) return;
    const link = { screen: screen.id, state: here.screen === screen.id ? here.state : undefined };
    lastSeen.set(screen.id, link).set(screen.section, link);
  }, [here, screen]);

  const sectionTab = ([section, job]: [string, string]): ReactNode => {
    const first = SCREENS.find((each) => each.section === section);
    if (!first) return null;
    const link = (): Link | undefined => (first === HOME ? lastMatrixLink(menu) : lastSeen.get(section));
    return (
      <Tab key={section} screen={first} current={section === screen.section} link={link}>
        <span className="font-medium">{section}</span>
        <span aria-hidden className="text-[0.6875rem]/4 text-soft max-lg:hidden">
          {job}
        </span>
      </Tab>
    );
  };
  const tabs = SCREENS.filter(({ section }) => section === screen.section);
  const extraOf = ({ extras }: MenuTool): string | undefined =>
    extras?.find((each) => each.screen === screen.id)?.title;
  const owner = menu.tools.find(extraOf);
  return (
    <header className="print:hidden">
      <div className="flex flex-wrap items-center gap-x-4 border-b border-line px-4">
        <a href={`#${HOME.id}`} className="py-2.5 text-base font-semibold tracking-tight">
          type<span className="text-soft">atlas</span>
        </a>
        <nav
          aria-label="Screens"
          className="flex flex-wrap self-stretch max-md:order-last max-md:-mx-1 max-md:grow max-md:basis-full max-md:justify-between max-md:text-[0.8125rem]"
        >
          {Object.entries(PATH).map((entry, at) => (
            <Fragment key={entry[0]}>
              {at > 0 && <span aria-hidden className="self-center text-edge before:content-['›'] max-lg:hidden" />}
              {sectionTab(entry)}
            </Fragment>
          ))}
          <span aria-hidden className="my-3 border-l border-line md:mx-2" />
          {Object.entries(BESIDE).map(sectionTab)}
        </nav>
        <div className="flex min-w-0 grow basis-44 items-center justify-end gap-x-4 py-1">
          <a className="text-soft hover:text-ink" href="reference/">
            Reference
          </a>
          <MyTools key={screen.id} menu={menu} onPicked={() => screen === HOME && go(lastMatrixLink(menu))} />
        </div>
      </div>
      {tabs.length > 1 && (
        <nav
          aria-label={screen.section}
          className="flex flex-wrap border-b border-line bg-panel px-3 max-md:gap-x-2 md:px-1"
        >
          {tabs.map((tab) => (
            <Tab key={tab.id} screen={tab} current={tab === screen} link={() => lastSeen.get(tab.id)}>
              {tab.tab}
            </Tab>
          ))}
        </nav>
      )}
      {owner && <BackToTool tool={owner} title={extraOf(owner)} />}
    </header>
  );
}
