import type { Evidence } from '../../rules/cause';
import { REFUSED } from '../../rules/rule';

export const PAGE: Evidence = {
  kind: 'page',
  label: 'procopy’s supported data types (ProGate 1.1)',
  url: 'https://postgrespro.com/docs/progate/1.1/supported_data_types.html',
};

export const ORACLE: Evidence = {
  kind: 'docs',
  label: 'Oracle’s data types; not tested against Oracle',
  url: 'https://docs.oracle.com/en/database/oracle/oracle-database/19/sqlrf/Data-Types.html',
};

/** Of a value for which the destination has no form. */
export const REFUSAL = {
  becomes: REFUSED,
  unconfirmed: 'Its docs do not say whether procopy stops at such a value or writes another.',
} as const;

/** Of a value with more digits than the destination keeps. */
export const CUT_ASSUMED =
  'The extra digits are shown cut; its docs do not say whether procopy rounds or stops instead.';
