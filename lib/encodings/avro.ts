/** Whether Avro accepts the name for a field or a record: ASCII letters, digits and `_`, and no digit first. */
export function isAvroName(name: string): boolean {
  return /^[A-Za-z_]\w*$/.test(name);
}
