import type { Column } from '../../model/catalog';
import { rememberByText } from '../../remember';
import { replicationKey } from '../../tools/keys';
import type { Choices, Place } from '../choices';
import type { ScopedTable } from '../scope';
import { snakeCase, words } from './name-hints';
import { type TypeFamily, typeFamily } from './type-family';

// Columns that probably should not reach a warehouse, guessed from their names. It is advice, and no finding.

export const SENSITIVE_KINDS = ['credentials', 'personal'] as const;
export type SensitiveKind = (typeof SENSITIVE_KINDS)[number];

export const SENSITIVE_NAMES: Readonly<Record<SensitiveKind, string>> = {
  credentials: 'Likely credentials',
  personal: 'Likely personal data',
};

export interface SensitiveColumn extends Place {
  readonly column: string;
  readonly kind: SensitiveKind;
  /** "a password" */
  readonly looksLike: string;
  /** It is part of the table's key, so it cannot be left out. */
  readonly inKey?: true;
}

interface Sign extends Pick<SensitiveColumn, 'kind' | 'looksLike'> {
  readonly names: RegExp;
  /** Besides those that can hold text. */
  readonly families?: readonly TypeFamily[];
  /** Only in tables with such a name. */
  readonly tables?: RegExp;
}

const credential = (looksLike: string, names: string): Sign => ({
  kind: 'credentials',
  looksLike,
  names: words(names),
});
const personal = (looksLike: string, names: string): Sign => ({ kind: 'personal', looksLike, names: words(names) });

const SIGNS: readonly Sign[] = [
  credential('a password', 'password[a-z]*|passwd|pwd|passphrase|passcode|(?:pass|pw|pin)_(?:hash|digest)|salt'),
  credential('a secret', 'secrets?|credentials?|connection_string|dsn'),
  credential('a key', '(?:api|private|access|signing|encryption|license|session|ssh|auth|master)_?keys?'),
  credential('a token', 'token|jwt|bearer|(?:access|refresh|auth)token|(?:remember|reset|activation)_digest'),
  credential('a login code', 't?otp|(?:recovery|backup|verification|auth|authorization|mfa)_codes?'),
  credential('a card’s security code', 'cv[vc]2?'),
  {
    ...credential('a key', '^(?:key|digest|hash|value|hashed_key|key_hash|key_digest)$'),
    tables: words('api_?keys?|access_keys?|tokens?|secrets?|credentials?'),
  },
  personal('an email address', 'e_?mails?'),
  { ...personal('a phone number', '(?:tele)?phone\\d?|mobile(?:$|_n[a-z]+)|fax|msisdn'), families: ['integer'] },
  personal(
    'a person’s name',
    '(?:first|last|middle|full|given|family|maiden|legal|contact|holder|cardholder)_?name|surname',
  ),
  { ...personal('a date of birth', 'birth_?(?:date|day)|date_of_birth|dob|born_on'), families: ['date'] },
  {
    ...personal(
      'an identity number',
      'ssn|social_security|passport|(?:national|tax)_(?:id|number)|drivers?_licen[cs]e',
    ),
    families: ['integer'],
  },
  personal('a card or bank account', 'iban|(?:card|account|routing)_(?:number|no)|credit_card$'),
  personal('an IP address', 'ip$|ip_?addr(?:ess)?|remote_addr'),
  personal(
    'a postal address',
    '(?<!(?:mac|contract|wallet|server)_)address\\d?|street|postal_?code|zip_?code|postcode',
  ),
];

/** These say something about the value, and do not hold it: `token_type`, `password_reset_id`. */
const ABOUT_IT =
  /_(?:(?<!tax_|national_)id|type|kind|status|state|count|url|uri|endpoint|policy|template|subject|algorithm|provider|symbol)$/;

const holdsText = (family: TypeFamily): boolean => family === 'other' || family === 'citext';

/** The replicated columns that look sensitive, credentials first. */
export function sensitiveColumns(scope: readonly ScopedTable[]): SensitiveColumn[] {
  const signsOf = rememberByText((column) => {
    const name = snakeCase(column);
    return ABOUT_IT.test(name) ? [] : SIGNS.filter(({ names }) => names.test(name));
  });
  const signOf = ({ name, type }: Column, table: string): Sign | undefined =>
    signsOf(name).find(({ families, tables }) => {
      const family = typeFamily(type);
      // A tax_id that is an integer is a reference to a table of taxes.
      const fits = holdsText(family) || (families?.includes(family) && !/id$/i.test(name));
      return fits && (tables?.test(snakeCase(table)) ?? true);
    });
  const found: SensitiveColumn[] = [];
  for (const { table, whole } of scope) {
    for (const column of table.columns) {
      const sign = signOf(column, table.name);
      if (!sign) continue;
      const { kind, looksLike } = sign;
      const inKey = [...whole.primaryKey, ...replicationKey(whole)].includes(column.name) || undefined;
      found.push({ schema: table.schema, table: table.name, column: column.name, kind, looksLike, inKey });
    }
  }
  return sensitiveByKind(found).flatMap(([, own]) => own);
}

/** Only the kinds that have columns. */
export function sensitiveByKind(columns: readonly SensitiveColumn[]): [SensitiveKind, SensitiveColumn[]][] {
  return SENSITIVE_KINDS.flatMap((kind): [SensitiveKind, SensitiveColumn[]][] => {
    const own = columns.filter((column) => column.kind === kind);
    return own.length ? [[kind, own]] : [];
  });
}

/** Leaves these columns out, except those that a table's key needs. */
export function leaveOutSensitive(choices: Choices, columns: readonly SensitiveColumn[]): Choices {
  const places = columns.filter(({ inKey }) => !inKey).map(({ schema, table, column }) => ({ schema, table, column }));
  return { ...choices, leftOut: [...(choices.leftOut ?? []), ...places] };
}
