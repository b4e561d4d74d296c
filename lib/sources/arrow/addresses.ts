const OCTET = /^(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)$/;

function dotted(groups: readonly string[]): string {
  return groups.flatMap((group) => [Number.parseInt(group, 16) >> 8, Number.parseInt(group, 16) & 255]).join('.');
}

/** An address in its shortest spelling, and its prefix length. Undefined if it is neither IPv4 nor IPv6. */
export function parseInet(text: string): { address: string; prefix: number } | undefined {
  const [, host = '', length] = /^([\da-f:.]{2,45})(?:\/(\d{1,3}))?$/i.exec(text) ?? [];
  const octets = host.split('.');
  const isV4 = octets.length === 4 && octets.every((octet) => OCTET.test(octet));
  const url = `http://[${host}]`;
  const prefix = Number(length ?? (isV4 ? 32 : 128));
  if (prefix > (isV4 ? 32 : 128) || !(isV4 || URL.canParse(url))) return undefined;
  return { address: isV4 ? host : new URL(url).hostname.slice(1, -1), prefix };
}

const mappedGroups = (address: string): string[] | undefined => /^::ffff:(\w+):(\w+)$/.exec(address)?.slice(1);

export function isMappedV4(text: string): boolean {
  return mappedGroups(parseInet(text)?.address ?? '') !== undefined;
}

/** As Go prints a network: always with a prefix length, and an IPv4-mapped address as IPv4. */
export function goInet(text: string): string {
  const { address = text, prefix = 0 } = parseInet(text) ?? {};
  const mapped = mappedGroups(address);
  return mapped ? `${dotted(mapped)}/${Math.max(0, prefix - 96)}` : `${address}/${prefix}`;
}

/** What a Postgres inet prints for Go's text. */
export function postgresInet(text: string): string {
  return goInet(text)
    .replace(/^([\d.]+)\/32$|\/128$/, '$1')
    .replace(/^::(\w+):(\w+)(?=\/|$)/, (_, high: string, low: string) => `::${dotted([high, low])}`);
}
