import type { Verdict } from './verdict';

/** `ordinary`: the declaration or everyday data gets there. `edge`: only unusual values do. */
export type Reach = 'ordinary' | 'edge';

/** How we know. */
export interface Evidence {
  /**
   * `recorded`: a recording of the real tool. `source`: the tool's code at a commit, read and not run. `page`: the
   * tool's docs. `engine`: the destination's step, checked against a real engine by our tests. `docs`: the
   * destination's docs. `assumption`: our own.
   */
  readonly kind: 'recorded' | 'page' | 'source' | 'engine' | 'docs' | 'assumption';
  readonly label: string;
  readonly url?: string;
  /** Of a recording that covers only a part of the route: what was not measured. */
  readonly partly?: string;
}

/** Cites the files of one version of a tool's code by their paths. `url` is the address of their folder. */
export function codeFiles(version: string, url: string): (path: string) => Evidence {
  return (path) => ({ kind: 'source', label: `${version}: ${path}`, url: `${url}/${path}` });
}

export interface SettingChoice {
  readonly name: string;
  readonly value: string;
}

export interface Fix {
  readonly text: string;
  /** A setting of the route that cures it. */
  readonly setting?: SettingChoice;
  /** A setting of the one column that cures it. */
  readonly override?: SettingChoice;
  /** What the fix costs. */
  readonly cost?: string;
}

/** A finding that needs a long number: one with more than `most` digits in this part. */
export interface DigitLimit {
  readonly part: 'integer' | 'fraction';
  readonly most: number;
}

/** One cause of harm. */
export interface Cause {
  /** Stable, since saved reviews name it: `<tool or destination>.<what>`. Reviews group by it. */
  readonly id: string;
  /** The id of the hazard in the catalogue that it is a case of, if there is one. */
  readonly hazard?: string;
  /** A heading of a few words, the same wherever the id is. */
  readonly title: string;
  readonly verdict: Verdict;
  readonly reach: Reach;
  /** An edge cause that is common enough to stay in view. */
  readonly prominent?: boolean;
  readonly digitLimit?: DigitLimit;
  /** Where it gives no value, that is because what arrives differs from run to run, as with the day of the load. */
  readonly varies?: boolean;
  /** One plain sentence. */
  readonly message: string;
  /** Where the message depends on the type: a sentence that holds for them all. */
  readonly general?: string;
  readonly fix: Fix;
  readonly evidence: Evidence;
  /** The inference that it rests on, as a sentence. */
  readonly unconfirmed?: string;
}
