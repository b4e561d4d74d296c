import { deflateSync, Inflate } from 'fflate';
import type { ZodMiniType } from 'zod/mini';
import { checksum } from '../checksum';
import { InputError } from '../errors';
import { checkSize } from '../limits';
import { utf8 } from '../text';

// A link's fragment is a screen's name alone, or `<format>.<screen>.<checksum>.<deflated JSON in base64url>`.
// The format comes first so that no cut link reads as a bare name.

const FORMAT = 1;
const LINK = /^\d+\.([a-z-]+)\.([0-9a-z]{7})\.([\w-]+)$/;
/** Deflate expands at most a thousandfold, so one step adds at most 16 MB. */
const STEP = 16_384;
const DAMAGED = 'This link is cut short or altered, so it cannot be opened: ask for it to be sent again, whole.';

export interface Link {
  /** Empty for the home screen. */
  readonly screen: string;
  /** The screen's state, which its own schema has yet to check. Absent in a bare link. */
  readonly state?: unknown;
}

function toBase64Url(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += STEP) binary += String.fromCharCode(...bytes.subarray(at, at + STEP));
  return btoa(binary).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

function unpack(payload: string): unknown {
  const binary = atob(payload.replaceAll('-', '+').replaceAll('_', '/'));
  const decoder = new TextDecoder('utf-8', { fatal: true });
  let json = '';
  let size = 0;
  const inflate = new Inflate((chunk, last) => {
    size += chunk.length;
    checkSize('linkBytes', size, 'This link');
    json += decoder.decode(chunk, { stream: !last });
  });
  for (let at = 0; at < binary.length; at += STEP) {
    const bytes = Uint8Array.from(binary.slice(at, at + STEP), (character) => character.charCodeAt(0));
    inflate.push(bytes, at + STEP >= binary.length);
  }
  return JSON.parse(json);
}

/** With its `#`. */
export function writeFragment({ screen, state }: Link): string {
  if (state === undefined) return `#${screen}`;
  const json = utf8(JSON.stringify(state));
  checkSize('linkBytes', json.length, 'This link');
  const payload = toBase64Url(deflateSync(json, { level: 9 }));
  const sum = checksum(`${screen}.${payload}`);
  return `#${FORMAT}.${screen}.${sum}.${payload}`;
}

export function readFragment(fragment: string): Link {
  const text = fragment.replace(/^#/, '');
  if (/^[a-z-]*$/.test(text)) return { screen: text };
  const format = Number(/^(\d{1,4})\./.exec(text)?.[1]);
  if (format > FORMAT) {
    throw new InputError(
      `This link is in format ${format}, from a newer typeatlas than this one, which reads format ${FORMAT}.`,
    );
  }
  const [, screen = '', sum, payload = ''] = LINK.exec(text) ?? [];
  if (format !== FORMAT || sum !== checksum(`${screen}.${payload}`)) throw new InputError(DAMAGED);
  try {
    return { screen, state: unpack(payload) };
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(DAMAGED);
  }
}

/** A link's state as its screen's schema gives it, defaults filled in. */
export function checkState<State>(schema: ZodMiniType<State>, state: unknown): State {
  const parsed = schema.safeParse(state);
  if (parsed.success) return parsed.data;
  const place = parsed.error.issues[0]?.path.map(String).join('.').slice(0, 60);
  throw new InputError(`This link holds something that typeatlas cannot read${place ? `, at "${place}"` : ''}.`);
}
