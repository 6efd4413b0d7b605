// Installs what is missing: the packages and, with --browser, a Chromium for the tests.
import { spawnSync } from 'node:child_process';
import { existsSync, statSync } from 'node:fs';
import { installedChromium } from './chromium.mjs';

/**
 * @param {string} command
 * @returns {boolean}
 */
function succeeds(command) {
  console.log(`> ${command}`);
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

/** @returns {boolean} */
function ensurePackages() {
  const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });
  return (
    (installed && installed.mtimeMs >= statSync('package-lock.json').mtimeMs) ||
    succeeds('npm ci --include=dev --ignore-scripts')
  );
}

/** @returns {Promise<boolean>} */
async function ensureBrowser() {
  if (installedChromium()) return true;
  const { chromium } = await import('@playwright/test');
  if (existsSync(chromium.executablePath()) || succeeds('npx playwright install chromium')) return true;
  const isDebianRoot = process.getuid?.() === 0 && existsSync('/etc/debian_version');
  if (
    isDebianRoot &&
    succeeds('apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y chromium')
  )
    return true;
  console.error('No Chromium was found. Put one on PATH, or set REDSCOPE_CHROMIUM to its path.');
  return false;
}

const isReady = ensurePackages() && (!process.argv.includes('--browser') || (await ensureBrowser()));
process.exit(isReady ? 0 : 1);
