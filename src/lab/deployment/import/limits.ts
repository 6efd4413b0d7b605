export const IMPORT_LIMITS = {
  files: 500,
  /** Of a text file. An RDB file may be larger, and only this much of it is read. */
  fileBytes: 2_000_000,
  /** Of all starting data. In base64 it must still fit in a scenario. */
  dataBytes: 1_000_000,
} as const;

const WORTH_READING =
  /(\.(conf|ya?ml|rdb|sh|env)|(^|\/)(Dockerfile[^/]*|[^/]*nodes[^/]*\.txt|appendonly\.aof))$/i;
const PASSED_OVER = /(^|\/)(node_modules|\.git|\.github)\//;

/** Which files to take from a folder. */
export function isWorthReading(path: string): boolean {
  return WORTH_READING.test(path) && !PASSED_OVER.test(path);
}
