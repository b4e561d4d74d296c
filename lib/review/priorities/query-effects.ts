import { type Verdict, worst } from '../../rules/verdict';
import { sqlName } from '../../sources/postgres/quote';
import { count } from '../../text';
import type { Place } from '../choices';
import type { FindingPlace, PlaceGroup, Review, ReviewCause, RowCount } from '../model';
import { firstPlaces } from '../places';
import { countText } from '../wording';
import { EFFECT_KINDS, type EffectKind } from './effect-kinds';
import { type Likelihood, rarity } from './likelihood';
import { rowEffects } from './row-effects';

/** What goes wrong in queries on the destination, shown with the user's own columns. */
export interface QueryEffect {
  /** Its kind, such as `null-filters` or `deleted-rows`. */
  readonly id: string;
  /** A piece of SQL in the source's names: `WHERE deleted_at IS NULL`. */
  readonly query: string;
  /** The rest of a sentence that starts with `query`. */
  readonly message: string;
  /** Only where no finding has the fix. */
  readonly fix?: string;
  readonly verdict: Verdict;
  readonly likelihood: Likelihood;
  /** A few examples, the likeliest first. */
  readonly places: readonly Place[];
  /** How many are affected. `columns` is 0 where the effect is on whole tables. */
  readonly tables: number;
  readonly columns: number;
  /** The ids of the findings that cause it. It has none if it follows from how the tool keeps rows. */
  readonly findings: readonly string[];
  /** What an audit counted in the first place. */
  readonly count?: RowCount;
  /** Its findings are accepted in all its places. */
  readonly accepted?: true;
  /** The finding in the first place rests on an inference. */
  readonly unconfirmed?: true;
}

const MOST_PLACES = 3;

/** The places of one cause that have one kind of effect. */
interface Share {
  readonly cause: ReviewCause;
  readonly sites: Set<FindingPlace>;
  /** One of them is not accepted. */
  open: boolean;
}

const isOpen = ({ accepted }: PlaceGroup): boolean => accepted === undefined;

function sharesByKind(causes: readonly ReviewCause[]): Map<EffectKind, Share[]> {
  const byKind = new Map<EffectKind, Share[]>(EFFECT_KINDS.map((kind) => [kind, []]));
  for (const cause of causes.filter(({ tier }) => tier !== 'edge')) {
    const shares = new Map<EffectKind, Share>();
    for (const group of cause.groups) {
      const kinds = EFFECT_KINDS.filter(({ causedBy }) => causedBy(cause, group.examples));
      for (const site of kinds.length ? group.places : []) {
        const kind = kinds.find((own) => own.in?.(site) ?? true);
        if (!kind) continue;
        const share = shares.get(kind) ?? { cause, sites: new Set(), open: false };
        shares.set(kind, share);
        share.sites.add(site);
        share.open ||= isOpen(group);
      }
    }
    for (const [kind, share] of shares) byKind.get(kind)?.push(share);
  }
  return byKind;
}

function countTables(sites: Iterable<FindingPlace>): number {
  const bySchema = new Map<string, Set<string>>();
  for (const { schema, table } of sites) bySchema.set(schema, (bySchema.get(schema) ?? new Set<string>()).add(table));
  return [...bySchema.values()].reduce((sum, { size }) => sum + size, 0);
}

function effectOf(kind: EffectKind, shares: readonly Share[]): QueryEffect[] {
  const [lead] = shares.toSorted(
    (a, b) => Number(b.open) - Number(a.open) || rarity(a.cause.likelihood) - rarity(b.cause.likelihood),
  );
  if (!lead) return [];
  const { cause } = lead;
  const places = firstPlaces(cause, MOST_PLACES, (site, group) => lead.sites.has(site) && isOpen(group) === lead.open);
  const [place] = places;
  if (!place) return [];
  const sites = new Set<FindingPlace>();
  for (const share of shares) for (const site of share.sites) sites.add(site);
  const columns = [...sites].filter(({ column }) => column !== undefined);
  const [query, message] = kind.words({
    cause,
    place,
    column: place.column === undefined ? '' : sqlName(place.column),
    example: place.examples[0],
    namesakes: columns.filter(({ column }) => column === place.column).length,
  });
  return [
    {
      id: kind.id,
      query,
      message,
      verdict: worst(shares.map((share) => share.cause)),
      likelihood: cause.likelihood,
      places: places.map(({ schema, table, column, atRisk }) => ({ schema, table, column: column ?? atRisk?.[0] })),
      tables: countTables(sites),
      columns: columns.length,
      findings: [...new Set([lead, ...shares].map((share) => share.cause.id))],
      count: place.count,
      accepted: !lead.open || undefined,
      unconfirmed: cause.unconfirmed ? true : undefined,
    },
  ];
}

/** Wrong sums and counts in every table come right after these kinds. */
const BEFORE_ROW_EFFECTS = ['missing-tables', 'null-filters'];

/** The effects of a review's findings, except those that need rare values, and of the way that rows are kept. */
export function queryEffects({
  causes,
  tables,
  choices,
}: Pick<Review, 'causes' | 'tables' | 'choices'>): QueryEffect[] {
  const ofFindings = [...sharesByKind(causes)].flatMap(([kind, shares]) => effectOf(kind, shares));
  const comesFirst = ({ id }: QueryEffect): boolean => BEFORE_ROW_EFFECTS.includes(id);
  return [
    ...ofFindings.filter(comesFirst),
    ...(choices.snapshotOnly ? [] : rowEffects(tables)),
    ...ofFindings.filter((effect) => !comesFirst(effect)),
  ].sort((a, b) => Number(!!a.accepted) - Number(!!b.accepted) || rarity(a.likelihood) - rarity(b.likelihood));
}

/** How far an effect reaches: "412 columns in 97 tables; 30 rows in the first; accepted". */
export function effectExtent({ tables, columns, count: counted, accepted, unconfirmed }: QueryEffect): string {
  return [
    `${columns ? `${count(columns, 'column')} in ` : ''}${count(tables, 'table')}`,
    counted && `${countText(counted)}${Math.max(columns, tables) > 1 ? ' in this one' : ''}`,
    unconfirmed && 'unconfirmed',
    accepted && 'accepted',
  ]
    .filter(Boolean)
    .join('; ');
}

/** An effect as whole sentences. `code` and `text` mark up the query and the words, where a format has markup. */
export function effectText(
  effect: QueryEffect,
  code = (query: string): string => `\`${query}\``,
  text = (words: string): string => words,
): string {
  const { query, message, fix } = effect;
  return `${code(query)} ${text(`${message}${fix ? ` ${fix}` : ''} (${effectExtent(effect)})`)}`;
}
