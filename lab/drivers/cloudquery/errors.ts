/** The cause comes last, after the calls that passed it on. The DuckDB plugin gives its temporary tables random names. */
export function rootCause(message: string): string {
  return message
    .replace(/^.*?(?=ERROR: |DB::Exception: |\b(?:Conversion|Invalid Input|Parser) Error: )/s, '')
    .replace(/^.*(?:plugin returned error|write failed|failed to sync unmanaged client):\s+/s, '')
    .replace(/[0-9a-f]{8}(?:_[0-9a-f]{4}){3}_[0-9a-f]{12}/g, '…');
}
