import { array, object, string } from 'zod/mini';

/** Pasted or dropped files, as a reload keeps them. */
export const FILES = array(object({ name: string(), text: string() }));
