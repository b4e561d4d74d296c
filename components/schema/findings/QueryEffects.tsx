import { type ReactNode, useState } from 'react';
import { effectExtent, type QueryEffect } from '../../../lib/review/priorities/query-effects';
import { EFFECTS_HEADING } from '../../../lib/review/wording';

const SHOWN = 3;

export function EffectList({ effects }: { readonly effects: readonly QueryEffect[] }): ReactNode {
  return (
    <ul className="list-disc space-y-0.5 pl-5 wrap-anywhere marker:text-edge">
      {effects.map((effect) => (
        <li key={effect.id + effect.message}>
          <code className="rounded bg-panel px-1 py-0.5 text-xs">{effect.query}</code> {effect.message} {effect.fix}{' '}
          <span className="inline-block text-xs text-soft">{effectExtent(effect)}</span>
        </li>
      ))}
    </ul>
  );
}

/** The first few effects, and the rest on request. */
export function QueryEffects({ effects }: { readonly effects: readonly QueryEffect[] }): ReactNode {
  const [all, setAll] = useState(false);
  if (!effects.length) return null;
  return (
    <section aria-label={EFFECTS_HEADING} className="space-y-1">
      <div className="flex items-baseline gap-3">
        <h2 className="font-semibold">{EFFECTS_HEADING}</h2>
        {effects.length > SHOWN && (
          <button type="button" className="link min-h-6 text-xs" aria-expanded={all} onClick={() => setAll(!all)}>
            {all ? 'Show fewer' : `Show all ${effects.length}`}
          </button>
        )}
      </div>
      <EffectList effects={all ? effects : effects.slice(0, SHOWN)} />
    </section>
  );
}
