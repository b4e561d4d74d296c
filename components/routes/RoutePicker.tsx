import type { ReactNode } from 'react';
import { makeRoute } from '../../lib/answers/routes';
import { destinationOf } from '../../lib/destinations/registry';
import { aboutTool } from '../../lib/tools/registry';
import type { Route, Setting } from '../../lib/tools/tool';
import { setPicks } from '../state/picks';
import { offered, Select } from '../ui/Choice';
import { BasisSwitch } from './BasisSwitch';
import { destinationOptions, hasCode, toolOptions } from './options';
import { SettingsButton } from './SettingsButton';
import { ROUTE_SCOPES } from './settings';

interface Props {
  readonly route: Route;
  readonly scopes?: readonly Setting['scope'][];
  readonly onChange: (route: Route) => void;
}

/** Chooses one route from a given source: its tool, destination and settings, and whether to follow code or docs. */
export function RoutePicker({ route, scopes = ROUTE_SCOPES, onChange }: Props): ReactNode {
  const { from, tool, to, settings, lead, recording } = route;
  const measured = recording ? [{ id: tool, name: `${aboutTool(tool).name} (your recording)` }] : [];
  const pick = (next: Route): void => {
    if (from === 'postgres') setPicks({ tool: next.tool, to: next.to });
    onChange(next);
  };
  const changeTool = (next: string): void =>
    pick(makeRoute({ from, lead, tool: next, to: offered(destinationOptions({ from, tool: next }), to) }));
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <Select label="Tool" value={tool} options={[...measured, ...toolOptions({ from })]} onChange={changeTool} />
      <Select
        label="Destination"
        value={to}
        options={recording ? [destinationOf(to)] : destinationOptions({ from, tool })}
        onChange={(next) => pick({ ...route, to: next })}
      />
      <SettingsButton
        routes={[route]}
        settings={{ [tool]: settings }}
        scopes={scopes}
        onChange={(next) => onChange({ ...route, settings: next[tool] ?? {} })}
      />
      {hasCode([route]) && <BasisSwitch lead={lead} onChange={(next) => onChange({ ...route, lead: next })} />}
    </div>
  );
}
