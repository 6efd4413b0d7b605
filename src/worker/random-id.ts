/** Unlike `crypto.randomUUID`, this works on a page that is served without TLS. */
export function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
