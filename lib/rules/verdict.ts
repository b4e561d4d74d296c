/** From harmless to worst. */
export const VERDICTS = ['exact', 'reshaped', 'unknown', 'lossy', 'fails'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const VERDICT_MEANINGS: Readonly<Record<Verdict, string>> = {
  exact: 'Same value, same meaning',
  reshaped: 'Recoverable, in another form',
  unknown: 'We have no evidence either way',
  lossy: 'Cannot be recovered',
  fails: 'The row, the table or the pipeline is refused',
};

export function severity(verdict: Verdict): number {
  return VERDICTS.indexOf(verdict);
}

export function worse(a: Verdict, b: Verdict): Verdict {
  return a === b || b === 'exact' || severity(a) > severity(b) ? a : b;
}

export function worst(items: Iterable<{ readonly verdict: Verdict }>): Verdict {
  let found: Verdict = 'exact';
  for (const { verdict } of items) found = worse(found, verdict);
  return found;
}
