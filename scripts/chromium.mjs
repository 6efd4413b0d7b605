import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/**
 * The browser named by REDSCOPE_CHROMIUM, or one on PATH. Without either, tests use Playwright's own.
 * @returns {string | undefined}
 */
export function installedChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.REDSCOPE_CHROMIUM || candidates.find((path) => existsSync(path));
}
