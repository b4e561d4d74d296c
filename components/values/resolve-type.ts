import { searchMatrix } from '../../lib/answers/matrix-search';
import { messageOf } from '../../lib/errors';
import { type DeclaredType, type SourceType, undeclaredIn } from '../../lib/model/types';
import { formatType } from '../../lib/sources/postgres/format-type';
import { parseSourceType } from '../../lib/sources/registry';

export interface Resolved {
  readonly type?: SourceType;
  readonly problem?: string;
}

/** A type whose values can be read, or why the declaration is none. */
export function resolveType(from: string, declaration: string, declared: readonly DeclaredType[]): Resolved {
  if (!declaration.trim()) return { problem: 'Give a type.' };
  try {
    const type = parseSourceType(from, declaration, declared);
    const undeclared = undeclaredIn(type);
    if (!undeclared) return { type };
    const { suggestion, rows } = searchMatrix(from, declaration);
    const near = suggestion ?? rows.find((row) => !undeclaredIn(row.type))?.name;
    return {
      problem: `${formatType(undeclared)} is neither built in nor declared in a pasted schema.${near ? ` Did you mean ${near}?` : ''}`,
    };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}
