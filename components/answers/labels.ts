import type { Basis, Phase } from '../../lib/tools/tool';

export const BASIS_NAMES: Readonly<Record<Basis, string>> = { implemented: 'its code', documented: 'its docs' };
export const BASIS_HEADINGS: Readonly<Record<Basis, string>> = {
  implemented: 'Its code',
  documented: 'Its docs',
};
export const PHASE_PHRASES: Readonly<Record<Phase, string>> = {
  snapshot: 'the first copy',
  cdc: 'later changes (CDC)',
};
