import type { ReactNode } from 'react';
import type { About } from '../../lib/tools/about';

/** Links to the screens that only this tool has. */
export function ToolExtras({ tool: { name, extras } }: { readonly tool: Pick<About, 'name' | 'extras'> }): ReactNode {
  if (!extras) return null;
  return (
    <p className="flex flex-wrap gap-x-2 text-soft print:hidden">
      More for {name}:
      {extras.map(({ screen, title }) => (
        <a key={screen} className="link" href={`#${screen}`}>
          {title}
        </a>
      ))}
    </p>
  );
}
