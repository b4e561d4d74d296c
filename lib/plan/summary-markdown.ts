import { markdownCode, markdownText } from '../review/exports/escape';
import { count, utf8 } from '../text';
import { READINESS_LABELS } from './readiness';
import { type PlanSummary, type SummaryItem, type SummarySection, shortened } from './summary';

/** Two pages. It is counted in bytes, so it holds however characters are counted. */
const MOST_BYTES = 9000;
const MOST_ITEMS = 30;
/** Names beyond this are counted and not shown, so that a few long names cannot fill the page. */
const NAMES_BYTES = 400;

const bytesOf = (text: string): number => utf8(text).length;

/** Escaping can make a text several times longer, so it is cut until its Markdown fits. */
function within(bytes: number, text: string, markup = markdownText): string {
  let characters = bytes;
  while (bytesOf(markup(shortened(text, characters))) > bytes) characters = Math.floor(characters * 0.9);
  return markup(shortened(text, characters));
}

function namesMarkdown({ names = [], more = 0 }: SummaryItem): string {
  const shown = names.map((name) => within(150, name, markdownCode));
  while (bytesOf(shown.join(', ')) > NAMES_BYTES) shown.pop();
  const rest = more + names.length - shown.length;
  return shown.length ? `${shown.join(', ')}${rest ? ` and ${count(rest, 'more', 'more')}` : ''}.` : '';
}

function itemMarkdown(item: SummaryItem): string {
  const { lead, code, text } = item;
  return [
    lead && `**${within(150, lead)}**`,
    code && within(150, code, markdownCode),
    within(500, text),
    namesMarkdown(item),
  ]
    .filter(Boolean)
    .join(' ');
}

interface PrintedSection extends SummarySection {
  readonly lines: string[];
}

function sectionMarkdown({ title, items, lines }: PrintedSection): string {
  const rest = items.length - lines.length;
  const more = rest
    ? [`${count(rest, 'more', 'more')} did not fit. The Plan tab and \`--format json\` have them all.`]
    : [];
  return [`## ${title}`, lines.join('\n'), ...more].filter(Boolean).join('\n\n');
}

/** plan.md. Lists are cut from their ends until it fits, and the conditions get three times the room of the others. */
export function summaryMarkdown({ title, readiness, opening, status, sections }: PlanSummary): string {
  const printed = sections.map((section): PrintedSection => {
    const line = (item: SummaryItem, at: number): string =>
      `${section.numbered ? `${at + 1}.` : '-'} ${itemMarkdown(item)}`;
    return { ...section, lines: section.items.slice(0, MOST_ITEMS).map(line) };
  });
  const head = [
    `# ${within(150, title)}`,
    `**${READINESS_LABELS[readiness]}.** ${markdownText(opening)}`,
    within(600, status),
  ];
  const page = (): string => `${[...head, ...printed.map(sectionMarkdown)].join('\n\n')}\n`;
  const room = ({ lines, numbered }: PrintedSection): number => bytesOf(lines.join('')) / (numbered ? 3 : 1);
  const cuttable = printed.filter(({ whole }) => !whole);
  for (let left = cuttable.length * MOST_ITEMS; left > 0 && bytesOf(page()) > MOST_BYTES; left--)
    cuttable.sort((a, b) => room(b) - room(a))[0]?.lines.pop();
  return page();
}
