// The pages are files in one folder and link to each other by name, so they work under any path.

import { routeKey } from '../../lib/answers/matrix';
import { writeFragment } from '../../lib/links/fragment';
import { MATRIX_DEFAULTS, type MatrixState, matrixLink } from '../../lib/links/matrix-state';
import type { Route } from '../../lib/tools/tool';

export function typeSlug(name: string): string {
  const words = name.replace('"char"', 'one-byte char').replaceAll('[]', ' array').toLowerCase();
  return words.match(/[a-z0-9]+/g)?.join('-') ?? '';
}

export const typePage = (name: string): string => `postgres-${typeSlug(name)}.html`;
export const toolPage = (tool: string): string => `${tool}.html`;
export const destinationPage = (to: string): string => `into-${to}.html`;
export const hazardPage = (hazard: string): string => `hazard-${hazard}.html`;

export function routePage({ from, tool, to }: Route): string {
  return `${tool}-${from === 'postgres' ? '' : `from-${from}-`}to-${to}.html`;
}

/** A route's place on a type's page. */
export const routeAnchor = ({ tool, to }: Route): string => `${to}-${tool}`;

export function inMatrix(state: Partial<MatrixState>): string {
  return `../${writeFragment(matrixLink({ ...MATRIX_DEFAULTS, ...state }))}`;
}

/** The matrix with this type's cell open. */
export function cellInMatrix(type: string, route: Route): string {
  return inMatrix({ from: route.from, tool: route.tool, search: type, open: { type, route: routeKey(route) } });
}
