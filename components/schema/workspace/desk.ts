import { useEffect, useMemo } from 'react';
import { boolean, number, object, optional, type output, string } from 'zod/mini';
import { makeRoute } from '../../../lib/answers/routes';
import { packCatalog } from '../../../lib/links/catalog';
import { CHOICES, ROUTE } from '../../../lib/links/choices';
import { isSavedReview, readSavedReview, type SavedReview } from '../../../lib/links/saved-review';
import { readSchemaState, SCHEMA_VIEW, type SchemaView } from '../../../lib/links/schema-state';
import type { SourceFile } from '../../../lib/model/catalog';
import { address, go } from '../../state/address';
import { FILES } from '../../state/files';
import { createSessionStore } from '../../state/session-store';
import { createStore, useStore } from '../../state/store';
import { useLink } from '../../state/use-work';
import { isExample } from './examples';

const TERMS = { route: ROUTE, choices: CHOICES, audit: optional(string()) };

// A review from a link or a file lies beside the user's own schema, and never takes its place.
const DESK = object({
  own: object(TERMS),
  received: optional(object({ ...TERMS, catalog: string(), unread: number() })),
  showsReceived: boolean(),
});
type Desk = output<typeof DESK>;

/** All that a review rests on beside its schema. */
export type Terms = Desk['own'];
export type Received = NonNullable<Desk['received']>;
/** With `did`, which says in a sentence what was done, the change can be undone. */
export type Change = (patch: Partial<Terms>, did?: string) => void;

export const filesStore = createSessionStore<readonly SourceFile[]>('schema.files', [], FILES.parse);
export const viewStore = createSessionStore<SchemaView>('schema.view', 'findings', SCHEMA_VIEW.parse);
const deskStore = createSessionStore<Desk>(
  'schema',
  { own: { route: makeRoute(), choices: {} }, showsReceived: false },
  (saved) => {
    const desk = DESK.parse(saved);
    makeRoute(desk.own.route);
    makeRoute(desk.received?.route);
    return desk;
  },
);

interface Step {
  readonly did: string;
  readonly desk: Desk;
  /** Only where the step replaced them. */
  readonly files?: readonly SourceFile[];
}

const MOST_STEPS = 20;
export const stepsStore = createStore<readonly Step[]>([]);

function leaveLink(): void {
  const { screen, state } = address.get();
  if (state !== undefined) go({ screen });
}

function move(from: Desk, patch: Partial<Desk>, did?: string, files?: readonly SourceFile[]): void {
  const step = did && { did, desk: from, files: files && filesStore.get() };
  stepsStore.set(step ? [...stepsStore.get(), step].slice(-MOST_STEPS) : []);
  deskStore.set({ ...from, ...patch });
  if (files) filesStore.set(files);
  leaveLink();
}

export function undo(): void {
  const step = stepsStore.get().at(-1);
  if (!step) return;
  stepsStore.set(stepsStore.get().slice(0, -1));
  deskStore.set(step.desk);
  if (step.files) filesStore.set(step.files);
}

/** Puts another schema in the place of the user's own, with nothing decided. */
export function startOver(files: readonly SourceFile[], did: string): void {
  const desk = deskStore.get();
  const hadText = filesStore.get().some(({ text }) => text);
  move(desk, { own: { route: desk.own.route, choices: {} } }, hadText ? did : undefined, files);
  viewStore.set('findings');
}

function savedReviewIn({ text }: SourceFile): SavedReview | undefined {
  try {
    return isSavedReview(text) ? readSavedReview(text) : undefined;
  } catch {
    // It stays among the files, where the reading says what is wrong with it.
    return undefined;
  }
}

function receive({ route, choices, catalog }: SavedReview): void {
  const desk = deskStore.get();
  const received = { route, choices, catalog: JSON.stringify(packCatalog(catalog)), unread: 0 };
  move(desk, { received, showsReceived: true }, desk.received && 'Opened a saved review in the place of the last.');
}

/** A saved review among the files is opened. Where it comes together with DDL, its decisions apply to that. */
export function changeFiles(given: readonly SourceFile[]): void {
  const before = new Set(filesStore.get());
  const fresh = given.filter((file) => !before.has(file));
  const files = fresh.length ? given.filter((file) => !(before.has(file) && isExample(file))) : given;
  const [saved] = fresh.flatMap((file) => {
    const review = savedReviewIn(file);
    return review ? [{ ...review, file }] : [];
  });
  if (saved && fresh.length > 1) {
    const { route, choices, file } = saved;
    const ddl = files.filter((other) => other !== file);
    move(deskStore.get(), { own: { route, choices } }, `Applied the route and decisions of ${file.name}.`, ddl);
  } else if (saved) receive(saved);
  else if (!files.length) startOver([], 'Cleared the schema.');
  else if (!fresh.length && files.length < before.size) move(deskStore.get(), {}, 'Removed a file.', files);
  else {
    // Undoing would now take away what was written since.
    if (stepsStore.get().some((step) => step.files)) stepsStore.set([]);
    filesStore.set(files);
  }
}

export interface DeskView {
  readonly terms: Terms;
  /** Where one is shown. */
  readonly received?: Received;
  readonly hasReceived: boolean;
  readonly linkProblem?: string;
  readonly change: Change;
  readonly show: (which: 'own' | 'received') => void;
  /** Gives the user's own schema the received review's route and decisions. */
  readonly adopt: () => void;
}

/** A link is shown without touching what is stored. The first change keeps it as the received review. */
export function useDesk(link: unknown): DeskView {
  const stored = useStore(deskStore);
  const { state, problem } = useLink(link, readSchemaState);
  const linked = useMemo(() => {
    if (!state) return undefined;
    const { route, choices, unread, catalog } = state;
    return { route, choices, unread, catalog: JSON.stringify(catalog) };
  }, [state]);
  useEffect(() => {
    if (!state) return;
    viewStore.set(state.view);
    stepsStore.set([]);
  }, [state]);
  const desk: Desk = linked ? { ...stored, received: linked, showsReceived: true } : stored;
  const received = desk.showsReceived ? desk.received : undefined;
  const terms = received ?? desk.own;
  return {
    terms,
    received,
    hasReceived: desk.received !== undefined,
    linkProblem: problem,
    change: (patch, did) =>
      move(desk, received ? { received: { ...received, ...patch } } : { own: { ...desk.own, ...patch } }, did),
    show: (which) => move(desk, { showsReceived: which === 'received' }),
    adopt() {
      const own = { route: terms.route, choices: terms.choices };
      move(desk, { own, showsReceived: false }, 'Took over the route and decisions of the received review.');
    },
  };
}
