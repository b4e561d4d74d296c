/** An engine's own error, if there is one, comes last. The DuckDB plugin gives its temporary tables random names. */
export function rootCause(message: string): string {
  return message
    .replace(/^.*?(?=ERROR: |DB::Exception: |\b(?:Conversion|Invalid Input|Parser) Error: )/s, '')
    .replace(/^.*(?:rpc error: code = \w+ desc = |failed to sync unmanaged client: )/s, '')
    .replace(/[0-9a-f]{8}(?:_[0-9a-f]{4}){3}_[0-9a-f]{12}/g, '…');
}
