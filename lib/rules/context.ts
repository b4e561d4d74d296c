import type { PgType } from '../model/types';
import { rememberByText } from '../remember';
import { matchesType, type TypePattern } from './type-pattern';

/** One column, or the elements of one array column, on its way to a destination. */
export interface Context {
  readonly to: string;
  /** The destination's name, for messages. */
  readonly destination: string;
  readonly phase?: 'snapshot' | 'cdc';
  readonly settings: Readonly<Record<string, string>>;
  /** The source column is NOT NULL. */
  readonly notNull: boolean;
  /** The source column is part of the primary key. */
  readonly key: boolean;
  /** The source column has a default. */
  readonly hasDefault?: boolean;
  /** The type as declared, which may be a domain. */
  readonly declared: PgType;
  /** The type under any domains. */
  readonly type: PgType;
  /** Where the source is not Postgres: its own type. `type` then only stands in for it. */
  readonly foreign?: { readonly name: string; readonly size?: number; readonly scale?: number };
  /** These are the elements of an array. */
  readonly element: boolean;
  /** The tool's own name for the type, if its table gives one. */
  readonly kind?: string;
  /** The destination's type for the value. It is empty while the type table is still being read. */
  readonly column: string;
}

/** The routes to which a row of a tool's tables applies. */
export interface RouteCondition {
  readonly to?: readonly string[];
  /** Each setting has this value, or one of these. */
  readonly settings?: Readonly<Record<string, string | readonly string[]>>;
}

/** The columns to which such a row applies. Every condition that is given must hold. */
export interface Where extends RouteCondition {
  readonly types?: TypePattern;
  /** The names of types of a source other than Postgres. */
  readonly foreign?: readonly string[];
  /** The tool's own type names, separated by spaces. */
  readonly kinds?: string;
  readonly phase?: 'snapshot' | 'cdc';
  /** Only for the elements of arrays, or never for them. */
  readonly element?: boolean;
  /** Only for NOT NULL source columns, or never for them. */
  readonly notNull?: boolean;
  /** The destination's type matches this. */
  readonly into?: RegExp;
  readonly if?: (context: Context) => boolean;
}

type OnRoute = Pick<Context, 'to' | 'settings'>;

export function appliesToRoute({ to, settings }: RouteCondition, route: OnRoute): boolean {
  return (
    (!to || to.includes(route.to)) &&
    (!settings || Object.entries(settings).every(([name, values]) => hasSetting(route, name, values)))
  );
}

/** The rows that apply to a route, without their conditions. */
export function rowsFor<Row>(route: OnRoute, rows: readonly (Row & RouteCondition)[]): Row[] {
  return rows.filter((row) => appliesToRoute(row, route)).map(({ to, settings, ...row }) => row as Row);
}

const wordsOf = rememberByText((kinds) => new Set<string | undefined>(kinds.split(/\s+/)));

export function applies(where: Where, context: Context): boolean {
  return (
    (!where.kinds || wordsOf(where.kinds).has(context.kind)) &&
    (!where.types || matchesType(where.types, context.declared)) &&
    (!where.phase || where.phase === context.phase) &&
    (where.element === undefined || where.element === context.element) &&
    (where.notNull === undefined || where.notNull === context.notNull) &&
    (!where.foreign || where.foreign.includes(context.foreign?.name ?? '')) &&
    (!where.into || where.into.test(context.column)) &&
    appliesToRoute(where, context) &&
    (!where.if || where.if(context))
  );
}

function hasSetting({ settings }: OnRoute, name: string, values: string | readonly string[]): boolean {
  const value = settings[name];
  if (value === undefined) throw new Error(`The route has no setting ${name}.`);
  return typeof values === 'string' ? values === value : values.includes(value);
}

/** A value, or a way to get it from the context. */
export type Varying<T> = T | ((context: Context) => T);

export function resolve<T>(varying: Varying<T>, context: Context): T {
  return typeof varying === 'function' ? (varying as (context: Context) => T)(context) : varying;
}

/** A sentence in which `{destination}` and `{column}` stand for those of the context. */
export function sentence(text: Varying<string | undefined>, context: Context): string | undefined {
  return resolve(text, context)
    ?.replaceAll('{destination}', context.destination)
    .replaceAll('{column}', () => context.column);
}
