import type { Finding } from '../answers/answer';
import { severity } from '../rules/verdict';
import { type Acceptance, findingsCoveredBy, placeKey } from './choices';
import { acceptanceOf, neededStatements } from './large-values';
import { type CauseExample, type FindingPlace, type PlaceGroup, type ReviewCause, TIERS, type Tier } from './model';
import { type Likelihood, likeliest, rarity, titleWithSize } from './priorities/likelihood';

interface FindingGroup {
  readonly finding: Finding;
  readonly likelihood: Likelihood;
  readonly sourceType?: string;
  readonly examples: readonly CauseExample[];
  readonly lists: (readonly FindingPlace[])[];
}

/** The causes found so far, by key, each with its groups of places. */
export type CausesByKey = Map<
  string,
  { readonly groups: Map<string, FindingGroup>; readonly statements: (readonly string[])[] }
>;

export function addPlaces(
  collected: CausesByKey,
  { finding, likelihood, sourceType, examples }: Omit<FindingGroup, 'lists'>,
  places: readonly FindingPlace[],
  statements: readonly string[],
): void {
  const { id, reach, verdict, message, fix } = finding;
  const key = `${id} ${reach} ${verdict}`;
  let cause = collected.get(key);
  if (!cause) {
    cause = { groups: new Map(), statements: [] };
    collected.set(key, cause);
  }
  if (statements.length) cause.statements.push(statements);
  const groupKey = `${sourceType}\0${likelihood}\0${fix.setting?.value}\0${fix.override?.value}\0${message}`;
  const group = cause.groups.get(groupKey);
  if (group) group.lists.push(places);
  else cause.groups.set(groupKey, { finding, likelihood, sourceType, examples, lists: [places] });
}

/** By cause, then place. */
function reasonsOf(accepted: readonly Acceptance[]): Map<string, Map<string, string>> {
  const causes = new Map<string, Map<string, string>>();
  for (const { cause, reason, places } of accepted) {
    for (const id of findingsCoveredBy(cause)) {
      const reasons = causes.get(id) ?? new Map<string, string>();
      causes.set(id, reasons);
      for (const place of places) reasons.set(placeKey(place), reason);
    }
  }
  return causes;
}

function groupsOf({ finding, lists, ...rest }: FindingGroup, reasons?: Map<string, string>): PlaceGroup[] {
  const { message, fix } = finding;
  const places: FindingPlace[] = [];
  for (const list of lists) for (const place of list) places.push(place);
  if (!reasons) return [{ ...rest, message, fix, places }];
  const byReason = new Map<string | undefined, FindingPlace[]>();
  for (const place of places) {
    const { site, reason } = acceptanceOf(place, reasons);
    const list = byReason.get(reason);
    if (list) list.push(site);
    else byReason.set(reason, [site]);
  }
  return [...byReason].map(([accepted, own]) => ({ ...rest, message, fix, places: own, accepted }));
}

/** The group whose example is clearest: a short value that turns into another. A tie goes to the largest group. */
function clearestGroup(groups: readonly FindingGroup[]): FindingGroup | undefined {
  const clarity = ({ examples: [example] }: FindingGroup): number =>
    example
      ? 1 +
        Number(!example.described && (example.before?.length ?? 0) <= 60) +
        Number(/^.{1,12}$/.test(example.after?.value ?? '')) +
        Number(!!example.after?.value)
      : 0;
  const size = ({ lists }: FindingGroup): number => lists.reduce((sum, list) => sum + list.length, 0);
  return groups
    .map((group) => ({ group, clarity: clarity(group), size: size(group) }))
    .sort((a, b) => b.clarity - a.clarity || b.size - a.size)[0]?.group;
}

export function tierOf({ reach, verdict, prominent }: Pick<Finding, 'reach' | 'verdict' | 'prominent'>): Tier {
  if (reach === 'ordinary' && severity(verdict) >= severity('unknown')) return 'decide';
  if (prominent) return 'watch';
  return reach === 'edge' ? 'edge' : 'reshaped';
}

/** Affected rows come first, then what was not counted in full, then what has none. */
function auditRank({ audit, placeCount }: ReviewCause): number {
  if (audit?.rows) return 0;
  return audit?.places === placeCount ? 2 : 1;
}

/** A table that is refused has no rows to count, and outranks any count. */
function stopsAtOnce(cause: ReviewCause): boolean {
  return cause.verdict === 'fails' && cause.likelihood === 'certain' && auditRank(cause) < 2;
}

export function byPriority(a: ReviewCause, b: ReviewCause): number {
  return (
    TIERS.indexOf(a.tier) - TIERS.indexOf(b.tier) ||
    Number(!a.openCount) - Number(!b.openCount) ||
    Number(stopsAtOnce(b)) - Number(stopsAtOnce(a)) ||
    auditRank(a) - auditRank(b) ||
    (b.audit?.rows ?? 0) - (a.audit?.rows ?? 0) ||
    rarity(a.likelihood) - rarity(b.likelihood) ||
    severity(b.verdict) - severity(a.verdict) ||
    b.placeCount - a.placeCount ||
    (a.key < b.key ? -1 : 1)
  );
}

export function causesOf(collected: CausesByKey, accepted: readonly Acceptance[] = []): ReviewCause[] {
  const reasons = reasonsOf(accepted);
  const causes = [...collected].flatMap(([key, { groups: byKey, statements }]): ReviewCause[] => {
    const found = [...byKey.values()];
    const lead = clearestGroup(found);
    if (!lead) return [];
    const { finding } = lead;
    const { id, hazard, verdict, reach, evidence, unconfirmed } = finding;
    const varies = found.some(
      (group) => group.sourceType !== lead.sourceType && group.finding.message !== finding.message,
    );
    const message = varies ? (finding.general ?? `For ${lead.sourceType}: ${finding.message}`) : finding.message;
    const groups = found.flatMap((group) => groupsOf(group, reasons.get(id)));
    const total = (test: (group: PlaceGroup) => boolean): number =>
      groups.reduce((sum, group) => sum + (test(group) ? group.places.length : 0), 0);
    const setting = finding.fix.setting ?? groups.find(({ fix }) => fix.setting)?.fix.setting;
    const override = finding.fix.override ?? groups.find(({ fix }) => fix.override)?.fix.override;
    const prominent = found.some((group) => group.finding.prominent);
    return [
      {
        id,
        hazard,
        verdict,
        reach,
        message,
        title: titleWithSize(
          finding.title,
          found.map((group) => group.finding),
        ),
        prominent: prominent || undefined,
        fix: { ...finding.fix, setting, override },
        evidence,
        unconfirmed,
        key,
        tier: tierOf({ reach, verdict, prominent }),
        likelihood: likeliest(found),
        examples: lead.examples,
        statements: [...statements.flat(), ...neededStatements(groups)],
        groups,
        placeCount: total(() => true),
        openCount: total((group) => group.accepted === undefined),
        curedCount: total(({ fix }) => !!setting && fix.setting?.name === setting.name),
        onColumns: lead.sourceType !== undefined,
      },
    ];
  });
  return causes.sort(byPriority);
}
