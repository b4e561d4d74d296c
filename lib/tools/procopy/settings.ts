import { InputError } from '../../errors';
import type { Setting } from '../tool';
import { TARGET_SETTING } from './oracle/types';

const CURRENCY_SIGN: Setting = {
  name: 'currency_sign',
  description: 'The currency sign of the destination’s locale; the locale may also move it and change the separators.',
  default: '$',
  check(sign) {
    if (!/^[\p{L}\p{Sc}.]{1,8}$/u.test(sign)) throw new InputError('currency_sign takes a sign such as € or CHF.');
  },
  from: 'postgres',
  to: ['postgres'],
  scope: 'type',
};

export const SETTINGS: readonly Setting[] = [CURRENCY_SIGN, TARGET_SETTING];
