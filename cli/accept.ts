import { InputError } from '../lib/errors';
import { accept, acceptChanges, acceptUnread, findingsCoveredBy, reviewCatalog, updateScope } from '../lib/review';
import { choose } from '../lib/suggest';
import { splitPair } from './options';
import type { Subject } from './subject';

// `--accept ID=REASON`. An id is that of one finding, change or unread statement, or one of these groups.
const GROUPS = ['all', 'changes', 'unread', 'scope'];

function acceptScope(subject: Subject): Subject {
  const { baseline } = subject;
  if (!baseline?.staleScope.length) return subject;
  const choices = updateScope(subject.choices, baseline.staleScope);
  if (choices.only?.length === 0 && !choices.onlyPatterns?.length)
    throw new InputError('Nothing in the saved scope exists any more. Name what is replicated now with --only.');
  return { ...subject, choices, baseline: { ...baseline, staleScope: [] } };
}

function withAcceptance(given: Subject, text: string): Subject {
  const [word, reason] = splitPair('--accept', text, 'FINDING=REASON');
  if (!reason.trim()) throw new InputError(`--accept needs a reason after "${word}=".`);
  // The scope goes first, since it decides which findings there are.
  const subject = /^(?:all|scope)$/i.test(word) ? acceptScope(given) : given;
  const { catalog, route, problems, baseline } = subject;
  const { causes } = reviewCatalog(catalog, route, subject.choices);
  const harmful = baseline?.changes.filter(({ verdict }) => verdict !== 'exact') ?? [];
  const named = (id: string | undefined, group?: string): boolean => ['all', group, id].includes(word.toLowerCase());
  const changes = harmful.filter(({ key }) => named(key, 'changes'));
  // `all` must not turn the wrong input into a pass.
  const coversUnread = !subject.nothingRead || word.toLowerCase() !== 'all';
  const unread = coversUnread ? problems.filter(({ digest }) => named(digest, 'unread')) : [];
  const covered = findingsCoveredBy(word.toLowerCase());
  const findings = causes.filter(({ id }) => covered.includes('all') || covered.includes(id.toLowerCase()));
  if (!changes.length && !unread.length && !findings.length)
    choose('finding', word, [...GROUPS, ...new Set(causes.map(({ id }) => id))]);

  let choices = acceptUnread(acceptChanges(subject.choices, changes, reason), unread, reason);
  for (const cause of findings) choices = accept(choices, cause, reason);
  const accepted = new Set(changes);
  const stillOpen = baseline && { ...baseline, changes: baseline.changes.filter((change) => !accepted.has(change)) };
  return { ...subject, choices, baseline: stillOpen };
}

/** Accepts what each `--accept` names, where it is now. */
export function withAcceptances(subject: Subject, texts: readonly string[]): Subject {
  return texts.reduce(withAcceptance, subject);
}
