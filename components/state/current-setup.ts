import { object, type output } from 'zod/mini';
import { makeRoute } from '../../lib/answers/routes';
import { CHOICES, ROUTE } from '../../lib/links/choices';
import { openRoute } from '../../lib/probe/recorded/tool';
import { createSessionStore } from './session-store';
import { useStore } from './store';

const SETUP = object({ route: ROUTE, choices: CHOICES });
type Setup = output<typeof SETUP>;

const store = createSessionStore<Setup>('schema.setup', { route: makeRoute(), choices: {} }, (saved) => {
  const { route, choices } = SETUP.parse(saved);
  return { route: openRoute(route), choices };
});

/** Offers the Schema screen's route and all its choices to the other screens. */
export function offerSetup(setup: Setup): void {
  if (setup.route !== store.get().route || setup.choices !== store.get().choices) store.set(setup);
}

export function useCurrentSetup(): Setup {
  return useStore(store);
}
