import type { ReactNode } from 'react';
import { statusOf } from '../../lib/answers/routes';
import { statusLabel } from '../../lib/tools/about';
import type { Route } from '../../lib/tools/tool';

/** Whether the vendor maintains the route, and how old our knowledge of it is. */
export function RouteStatus({ route }: { readonly route: Route }): ReactNode {
  const status = statusOf(route);
  const { state, message, evidence, knownFrom } = status;
  return (
    <p className="text-soft">
      <span className={`font-medium ${state === 'deprecated' ? 'text-lossy' : 'text-ink'}`}>
        {statusLabel(status)}.
      </span>{' '}
      {message}{' '}
      {evidence.url && (
        <>
          (
          <a className="link" href={evidence.url} target="_blank" rel="noreferrer">
            {evidence.label}
          </a>
          ){' '}
        </>
      )}
      Our answers rest on its {knownFrom}.
    </p>
  );
}
