import { Fragment, type ReactNode } from 'react';
import type { PlanSummary, SummaryItem, SummarySection } from '../../../lib/plan/summary';
import { count } from '../../../lib/text';

const CODE = 'rounded-sm bg-panel px-1 font-mono text-xs';

function Item({ lead, code, text, names = [], more }: SummaryItem): ReactNode {
  return (
    <li>
      {lead && <strong className="font-semibold">{lead} </strong>}
      {code && <code className={CODE}>{code}</code>} {text}
      {names.map((name, at) => (
        <Fragment key={name}>
          {at ? ', ' : ' '}
          <code className={CODE}>{name}</code>
        </Fragment>
      ))}
      {names.length > 0 && `${more ? ` and ${count(more, 'more', 'more')}` : ''}.`}
    </li>
  );
}

function Section({ title, items, numbered }: SummarySection): ReactNode {
  const List = numbered ? 'ol' : 'ul';
  return (
    <section aria-label={title}>
      <h2 className="mb-1.5 border-b border-line pb-1 font-semibold">{title}</h2>
      <List className={`space-y-1.5 pl-6 marker:text-soft ${numbered ? 'list-decimal' : 'list-disc'}`}>
        {items.map((item) => (
          <Item key={JSON.stringify(item)} {...item} />
        ))}
      </List>
    </section>
  );
}

/** What plan.md says, with no list cut. */
export function PlanSections({ summary }: { readonly summary: PlanSummary }): ReactNode {
  return (
    <div className="max-w-4xl space-y-4 wrap-anywhere">
      <p className="text-soft">{summary.status}</p>
      {summary.sections.map((section) => (
        <Section key={section.title} {...section} />
      ))}
    </div>
  );
}
