/** A value as its source database holds it. */
export interface Reading {
  /** What the type's output function prints in UTC; null for NULL. Converters work on this. */
  readonly text: string | null;
  /** The same in the session's time zone, where that differs. */
  readonly shown?: string;
  /** The literal as the user typed it, for rules about the text as typed. */
  readonly typed?: string;
  /** Of a geometry or geography: why GEOS finds the shape invalid. */
  readonly invalid?: string;
}
