import type { ReactNode } from 'react';
import { makeRoute } from '../../lib/answers/routes';
import type { Route, Setting } from '../../lib/tools/tool';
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

/** One route from a given source: tool, destination, settings and the leading basis. */
export function RoutePicker({ route, scopes = ROUTE_SCOPES, onChange }: Props): ReactNode {
  const { from, tool, to, settings, lead } = route;
  const changeTool = (next: string): void =>
    onChange(makeRoute({ from, lead, tool: next, to: offered(destinationOptions({ from, tool: next }), to) }));
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <Select label="Tool" value={tool} options={toolOptions({ from })} onChange={changeTool} />
      <Select
        label="Destination"
        value={to}
        options={destinationOptions({ from, tool })}
        onChange={(next) => onChange({ ...route, to: next })}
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
