// npm run verify -- sites [SITE…]. Follows each recipe of docs/docs-author/docs-sites.md in a temporary folder, with the packed
// package, and reads the site in a browser. It needs the npm registry, and mkdocs with Material on the PATH.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type Browser, chromium, expect } from '@playwright/test';
import sirv from 'sirv';
import { installedChromium } from '../../scripts/chromium.mjs';
import { FRONT_PAGE, recipeUnder } from './recipes.ts';
import { type Site, SITES } from './sites.ts';
import { visit } from './visit.ts';

const BASE = '/handbook/';
const port = Number(process.env.REDSCOPE_TEST_PORT ?? 4191);
const url = `http://127.0.0.1:${port}${BASE}`;
const env = { ...process.env, npm_config_audit: 'false', npm_config_fund: 'false', NO_UPDATE_NOTIFIER: '1' };

function run(cwd: string, [command, ...args]: string[]): string {
  console.log(`> ${command} ${args.join(' ')}`);
  return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function write(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function create({ heading, packages, folders }: Site, root: string): void {
  write(join(root, 'package.json'), '{ "private": true }');
  write(join(root, folders.pages, 'index.md'), FRONT_PAGE);
  write(join(root, folders.pages, 'elsewhere.md'), '# Elsewhere\n');
  write(
    join(root, folders.assets, 'cluster.yaml'),
    '{ version: 1, title: From a file, topology: { mode: cluster } }',
  );
  if (packages.length > 0) run(root, ['npm', 'install', ...packages]);
  const { commands, files } = recipeUnder(heading);
  run(root, ['sh', '-ec', commands]);
  for (const [path, text] of Object.entries(files))
    write(join(root, path), text.replaceAll('https://example.org', new URL(url).origin));
}

async function visitDevServer(browser: Browser, site: Site, root: string): Promise<void> {
  const [command, ...args] = site.dev(port);
  console.log(`> ${command} ${args.join(' ')}`);
  const server = spawn(command, args, { cwd: root, env, stdio: ['pipe', 'ignore', 'inherit'] });
  const ended = once(server, 'exit');
  try {
    await expect(() => fetch(url)).toPass({ timeout: 300_000 });
    await visit(browser, url, site);
  } finally {
    server.kill();
    await ended;
  }
}

/** From a plain file server, as a static host would serve it. */
async function visitBuild(browser: Browser, site: Site, root: string): Promise<void> {
  run(root, site.build);
  const files = sirv(join(root, site.folders.built), { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(BASE)) return void response.writeHead(404).end();
    files(Object.assign(request, { url: request.url.slice(BASE.length - 1) }), response);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  await visit(browser, url, site).finally(() => server.close().closeAllConnections());
}

function checkWrongBlock({ build: [command, ...args], folders }: Site, root: string): void {
  const page = FRONT_PAGE.replace('mode: sentinel', 'mode: sentinal');
  const line = page.split('\n').findIndex((each) => each.includes('sentinal')) + 1;
  write(join(root, folders.pages, 'index.md'), page);
  const { status, stdout, stderr } = spawnSync(command, args, { cwd: root, env, encoding: 'utf8' });
  assert.notEqual(status, 0);
  assert.match(stdout + stderr, /index\.md/);
  assert.match(stdout + stderr, new RegExp(`line ${line}, topology.mode: .*"sentinal`));
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SITES);
for (const name of names) assert(name in SITES, `The sites are ${Object.keys(SITES).join(', ')}`);
const folder = mkdtempSync(join(tmpdir(), 'redscope-sites-'));
const browser = await chromium.launch({ executablePath: installedChromium() });
try {
  run('.', ['npm', 'pack', '--silent', '--ignore-scripts', '--pack-destination', folder]);
  for (const name of names) {
    const [site, root] = [SITES[name], join(folder, name)];
    create(site, root);
    await visitDevServer(browser, site, root);
    await visitBuild(browser, site, root);
    if (site.checksBlocks) checkWrongBlock(site, root);
    console.log(`${site.heading} works from its dev server and from its build.`);
  }
} finally {
  await browser.close();
  rmSync(folder, { recursive: true, force: true });
}
