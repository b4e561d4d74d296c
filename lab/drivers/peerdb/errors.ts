/** PeerDB wraps an error in a clause for each of its layers. The engine's own error, if there is one, comes last. */
export function rootCause(message: string): string {
  return message
    .replace(/^.*?(?=ERROR: |DB::Exception: )/s, '')
    .replace(/^(?:failed to [^:]*: )+(?=failed to )/, '')
    .replace(/:? \(?(?:in file\/uri|while executing|In scope).*/is, '');
}
