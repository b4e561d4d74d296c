/** Artie wraps an error in a clause for each of its layers, and an HTTP client adds its address. */
const WRAPPING = /^(?:(?:(?:failed|cannot|unable|failure on client side) to [^:]*|Post "[^"]*"|"v", err): )+/;

/** The name of a staging table differs in each run. */
export const rootCause = (message: string): string => message.replace(WRAPPING, '').replace(/__artie_\w+_\d+/g, '…');
