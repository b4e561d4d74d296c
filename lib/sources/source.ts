import type { SchemaReading, SourceFile } from '../model/catalog';
import type { Reading } from '../model/reading';
import type { DeclaredType, SourceType } from '../model/types';

/** A value to try, as a user would type it. */
export interface Example {
  readonly label: string;
  readonly text: string;
}

/** A group of rows in the matrix. */
export interface Family {
  readonly name: string;
  readonly types: readonly string[];
}

export type SchemaReader = (files: readonly SourceFile[]) => SchemaReading;

/** What only some sources have. */
export type SourceFeature = 'migrations' | 'audit' | 'time-zones' | 'declared-types';

/** A system whose types and values tools read, such as Postgres or Oracle. */
export interface Source<Type extends SourceType = SourceType> {
  readonly id: string;
  readonly name: string;
  readonly families: readonly Family[];
  readonly features: readonly SourceFeature[];
  /** Throws an InputError on a name that the source does not have. */
  parseType(declaration: string, declared: readonly DeclaredType[]): Type;
  /** An everyday value first, then the awkward ones. */
  examples(type: Type): readonly Example[];
  /** Throws an InputError on a value that the type refuses. Absent where the real database engine reads the values. */
  readValue?(type: Type, typed: string): Reading;
  /** For a type named without its parameters: the parameters that fit the value, if the usual ones refuse it. */
  fitType?(declaration: string, typed: string): Type | undefined;
  /** A value as answers print it when nothing changed it. Absent where that is the source's own text. */
  plainValue?(type: Type, text: string): string;
  /** For a value that the source holds as a bare count, such as days since 1970: the date or time that it means. */
  readableValue?(type: Type, text: string): string | undefined;
  /** Loads the reader of a source that has DDL but no migrations. Postgres's reader needs its parser handed in. */
  loadSchemaReader?(): Promise<SchemaReader>;
}
