import type { ReactNode } from 'react';
import { listRoutes } from '../../lib/answers/routes';
import type { Basis } from '../../lib/tools/tool';
import { BasisSwitch } from '../routes/BasisSwitch';
import { destinationOptions, hasCode, toolOptions } from '../routes/options';
import { SettingsButton } from '../routes/SettingsButton';
import { ROUTE_SCOPES, type SettingsByTool } from '../routes/settings';
import { ToolSelect } from '../routes/ToolSelect';
import { setPicks } from '../state/picks';
import { offered, Select } from '../ui/Choice';

/** One destination, with one of its tools or all of them. */
export interface RouteView {
  readonly from: string;
  readonly to: string;
  readonly tool?: string;
  readonly tools?: string[];
  readonly settings: SettingsByTool;
  readonly lead: Basis;
}

/** The change of source, with a destination that it has. */
export function withSource({ to }: RouteView, from: string): Partial<RouteView> {
  const destinations = destinationOptions({ from });
  return { from, tool: undefined, to: offered(destinations, to) ?? destinations[0]?.id ?? to };
}

interface Props {
  readonly view: RouteView;
  readonly onChange: (patch: Partial<RouteView>) => void;
  /** Buttons, after Settings. */
  readonly children: ReactNode;
}

export function RouteBar({ view, onChange, children }: Props): ReactNode {
  const { from, to, tool, settings, lead } = view;
  const routes = listRoutes(view);
  return (
    <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
      <Select
        label="Destination"
        value={to}
        options={destinationOptions({ from })}
        onChange={(next) => {
          if (from === 'postgres') setPicks({ to: next });
          onChange({ to: next, tool: offered(toolOptions({ from, to: next }), tool), tools: view.tools });
        }}
      />
      <ToolSelect {...view} onChange={onChange} />
      {hasCode(routes) && <BasisSwitch lead={lead} onChange={(next) => onChange({ lead: next })} />}
      <div className="flex flex-wrap gap-2 md:ml-auto">
        <SettingsButton
          routes={routes}
          settings={settings}
          scopes={ROUTE_SCOPES}
          onChange={(next) => onChange({ settings: next })}
        />
        {children}
      </div>
    </div>
  );
}
