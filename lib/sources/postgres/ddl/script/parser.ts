import { hasSqlDetails, loadModule, type Node, parseSync } from 'libpg-query';
import { messageOf } from '../../../../errors';
import { LIMITS } from '../../../../limits';
import type { Statement } from './split';

/** In a browser, hand in the bytes of libpg-query's WebAssembly file. */
export async function loadParser(wasm?: Uint8Array): Promise<void> {
  await loadModule(wasm && { wasm });
}

export interface Failure {
  readonly message: string;
  /** Within the statement. */
  readonly offset: number;
}

export type Parsed = readonly Node[] | Failure;

export function failed(parsed: Parsed): parsed is Failure {
  return 'message' in parsed;
}

/** A tree takes some fifty times the memory of its text. */
const MAX_STATEMENT = 4 * 1024 * 1024;

export const TOO_DEEP = 'This statement is over the limit of 1,000 levels of nesting.';

/** The parser counts characters; a string counts UTF-16 units. */
function unitsIn(text: string, characters: number): number {
  let at = 0;
  for (let n = 0; n < characters && at < text.length; n++) at += (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  return at;
}

export function parseText(text: string): Parsed {
  if (text.length > MAX_STATEMENT)
    return { message: 'This statement is over the limit of 4 MB, or a quote in it is left open.', offset: 0 };
  try {
    return (parseSync(text).stmts ?? []).flatMap(({ stmt }) => stmt ?? []);
  } catch (error) {
    if (/^(?:stack depth limit|memory exhausted)/.test(messageOf(error))) return { message: TOO_DEEP, offset: 0 };
    // Reserved since Postgres 16, so older dumps do not quote it.
    const quoted = text.replace(/(?<![\w"])system_user(?![\w"])/g, '"$&"');
    if (messageOf(error).endsWith('"system_user"') && quoted !== text) return parseText(quoted);
    // The message quotes the token, which for an open quote is all the rest of the text.
    const message = messageOf(error).replace(/(at or near "[^\r\n]{0,60}?)(?:[\r\n].*|(?<=.{60}).{9,})"$/s, '$1…"');
    return { message, offset: hasSqlDetails(error) ? unitsIn(text, error.sqlDetails?.cursorPosition ?? 0) : 0 };
  }
}

function parseAlone({ text, depth }: Statement): Parsed {
  return depth > LIMITS.depth ? { message: TOO_DEEP, offset: 0 } : parseText(text);
}

/** Parses many statements in one call where they are all valid, which saves the cost of a call for each. */
export function parseStatements(statements: readonly Statement[]): Parsed[] {
  const valid = statements.filter(({ mayBeBroken, depth }) => !mayBeBroken && depth < 100);
  const together = valid.length > 1 ? parseText(valid.map(({ text }) => text).join('\n;')) : [];
  const nodes = !failed(together) && together.length === valid.length ? together : [];
  let next = 0;
  return statements.map((statement) => {
    const node = statement === valid[next] ? nodes[next++] : undefined;
    return node ? [node] : parseAlone(statement);
  });
}
