import type { ReactNode } from 'react';
import type { Choices } from '../../lib/review/choices';
import { listOf } from '../../lib/rows/store';
import type { Route } from '../../lib/tools/tool';
import { overridesBySetting } from '../schema/workspace/choices';

interface Props {
  readonly route: Route;
  readonly choices: Choices;
  /** Where they were made. */
  readonly from: string;
}

/** Names the decisions, made elsewhere, that the verdicts in the grid rest on. */
export function AppliedChoices({ route, choices, from }: Props): ReactNode {
  const applied = [
    ...(choices.snapshotOnly ? ['snapshot only'] : []),
    ...overridesBySetting({ route, choices }).map(
      ([setting, places]) => `${setting} on ${listOf(places.map(({ column }) => column))}`,
    ),
  ];
  return (
    applied.length > 0 && (
      <p className="text-xs text-soft wrap-anywhere">
        From {from}: {applied.join('; ')}.
      </p>
    )
  );
}
