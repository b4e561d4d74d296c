export const READINESS_LABELS = { ready: 'Ready', conditional: 'Ready with conditions', blocked: 'Blocked' } as const;
export type Readiness = keyof typeof READINESS_LABELS;

export function readinessOf(conditions: readonly { readonly blocks?: boolean }[]): Readiness {
  if (conditions.some(({ blocks }) => blocks)) return 'blocked';
  return conditions.length ? 'conditional' : 'ready';
}
