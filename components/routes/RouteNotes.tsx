import type { ReactNode } from 'react';
import { notesOn } from '../../lib/answers/routes';
import { destinationOf } from '../../lib/destinations/registry';
import { toolOf } from '../../lib/tools/registry';
import type { Route } from '../../lib/tools/tool';
import { EvidenceList } from '../answers/EvidenceList';
import { RouteStatus } from './RouteStatus';
import { ToolExtras } from './ToolExtras';
import { useTools } from './use-tools';

/** What holds for a whole route, and how far it is known. */
export function RouteNotes({ route }: { readonly route: Route }): ReactNode {
  const loading = useTools([route]);
  if (loading) return loading;
  const tool = toolOf(route.tool);
  const { summary, page, source } = tool;
  return (
    <div className="space-y-3">
      <RouteStatus route={route} />
      {notesOn(route).map(({ id, title, message, evidence }) => (
        <div key={id} className="space-y-1">
          <p className="wrap-anywhere">
            <span className="font-medium">{title}.</span> {message}
          </p>
          <EvidenceList evidence={[evidence]} />
        </div>
      ))}
      <p className="border-t border-line pt-3 text-soft">{summary}</p>
      <ToolExtras tool={tool} />
      <EvidenceList
        evidence={[page, source, destinationOf(route.to).evidence].filter((entry) => entry !== undefined)}
      />
    </div>
  );
}
