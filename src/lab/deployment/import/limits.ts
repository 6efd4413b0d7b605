export const IMPORT_LIMITS = {
  files: 2000,
  /** Of a text file. An RDB file may be larger, and only this much of it is read. */
  fileBytes: 2_000_000,
  /** Of all files together. */
  totalBytes: 64_000_000,
  /** Those that are not comments, counted each time that a node, an include or a script reads them. */
  lines: 200_000,
  settingsPerNode: 10_000,
  /** What filling in its variables may add to one text. */
  expansionCharacters: 100_000,
  /** Counted each time that a file is loaded, included or extended. */
  composeDocuments: 1000,
  portsInRange: 2000,
  /** Of all start-up scripts together, counted each time that a container or a loop runs them. */
  scriptCommands: 200_000,
  scriptCharacters: 100_000_000,
  /** Of all starting data. In base64 it must still fit in a scenario. */
  dataBytes: 1_000_000,
} as const;

/** Ends the import at once: a few lines can stand for more than memory holds. */
export class PastLimit extends Error {
  constructor(
    readonly subject: string,
    readonly most: number,
  ) {
    super();
  }
}

const WORTH_READING =
  /(\.(conf|ya?ml|rdb|(ba)?sh|env|acl|te?m?pl(ate)?|dockerfile)|(^|\/)(Dockerfile[^/]*|Makefile|readme[^/]*\.md|\.env\.[^/]*|[^/.]*(entrypoint|password)[^/.]*(\.txt)?|[^/]*(nodes|running|info|config|sentinel|masters)[^/]*\.txt|appendonly\.aof))$/i;
const PASSED_OVER = /(^|\/)((node_modules|site-packages|\.git|\.github)\/|\._)/;

/** Which files to take from a folder. */
export function isWorthReading(path: string): boolean {
  return WORTH_READING.test(path) && !PASSED_OVER.test(path);
}
