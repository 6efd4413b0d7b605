import type { Bytes } from '../../sim/bytes.ts';
import type { Files } from '../../sim/host.ts';
import { ConfigError, type Directive, text } from './kinds.ts';

/** Where a server starts, as in Redis's container image. */
const FIRST_DIRECTORY = '/data';

/** The absolute path of each folder that a walk along the path passes, and last of the one where it ends. */
function walk(from: Bytes, path: Bytes): Bytes[] {
  const names = path.startsWith('/') ? [] : from.split('/').filter(Boolean);
  return path.split('/').map((name) => {
    if (name === '..') names.pop();
    else if (name !== '' && name !== '.') names.push(name);
    return `/${names.join('/')}`;
  });
}

const anyText = text(FIRST_DIRECTORY);

/** `dir`. The config file may give the server's one directory any path, which Redis reports as absolute. */
export const workingDirectory: Directive<Bytes> = {
  ...anyText,
  parse: (words, current = FIRST_DIRECTORY) => walk(current, anyText.parse(words, current)).at(-1) as Bytes,
};

/**
 * Throws a ConfigError unless the path leads to the server's own directory. The only other folders on
 * its machine are those above it, and those in it that hold files.
 */
export function checkDirectoryChange(dir: Bytes, path: Bytes, files: Pick<Files, 'list'>): void {
  const asFolder = (each: Bytes): Bytes => each.replace(/\/?$/, '/');
  const filePaths = files.list().map((name) => asFolder(dir) + name);
  const passed = walk(dir, path);
  for (const each of passed) {
    if (filePaths.includes(each)) throw new ConfigError('Not a directory');
    const exists = [asFolder(dir), ...filePaths].some((known) => known.startsWith(asFolder(each)));
    if (!exists || path === '') throw new ConfigError('No such file or directory');
  }
  if (passed.at(-1) !== dir)
    throw new ConfigError(`Redscope keeps a server's files in one directory, ${dir}`);
}
