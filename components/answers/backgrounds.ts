import type { Verdict } from '../../lib/rules/verdict';

/** Colour marks trouble, so the milder verdicts have no background. */
export const VERDICT_BACKGROUNDS: Partial<Record<Verdict, string>> = { lossy: 'bg-lossy-wash', fails: 'bg-fails-wash' };
