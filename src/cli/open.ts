import { once } from 'node:events';
import { stat } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { LOOPBACK } from '../sim/addresses.ts';
import { refuse } from '../lab/scenario/problems.ts';
import { portNumber, scenarioFrom, scenarioTextFrom } from './inputs.ts';

const DEFAULT_PORT = 7379;
const LOCAL_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/;
const WIDGET_FILE = /^\/embed\/(assets\/)?[\w.-]+\.js$/;

export function addOpen(program: Command): void {
  program
    .command('open', { isDefault: true })
    .description('serve the lab page on loopback')
    .argument('[scenario]')
    .option('--port <n>', `default: ${DEFAULT_PORT}, or any that is free`, portNumber)
    .option('--no-browser', 'only print the URL')
    .action(open);
}

/** A file is read anew for each request, so that a reload shows an edit. A pipe can be read only once. */
async function scenarioReader(path: string): Promise<() => Promise<string>> {
  const json = JSON.stringify(await scenarioFrom(path));
  const isFile = (await stat(path).catch(() => undefined))?.isFile();
  return async () => (isFile ? scenarioTextFrom(path) : json);
}

function sendText(response: ServerResponse, reading: Promise<string>): void {
  const headers = { 'Content-Type': 'text/plain; charset=utf-8', 'Cache-Control': 'no-store' };
  reading.then(
    (text) => response.writeHead(200, headers).end(text),
    ({ message }: Error) => response.writeHead(404, headers).end(message),
  );
}

async function open(
  path: string | undefined,
  { port, browser }: { port?: number; browser: boolean },
): Promise<void> {
  const scenario = path === undefined ? undefined : await scenarioReader(path);
  const { default: sirv } = await import('sirv');
  const page = sirv(fileURLToPath(new URL('page', import.meta.url)), {
    etag: true,
    // Share's snippet runs on the user's own site. The widget's files are public, and the scenario is not.
    setHeaders(response, path) {
      if (WIDGET_FILE.test(path)) response.setHeader('Access-Control-Allow-Origin', '*');
    },
  });
  const server = createServer((request, response) => {
    // Another site could otherwise point its own name at this port and read the scenario.
    if (!LOCAL_HOST.test(request.headers.host ?? '')) response.writeHead(403).end();
    else if (scenario && request.url === '/scenario.json') sendText(response, scenario());
    else page(request, response);
  });
  const listen = (on: number): Promise<unknown> => once(server.listen(on, LOOPBACK), 'listening');
  await listen(port ?? DEFAULT_PORT).catch((error: Error) =>
    port === undefined ? listen(0) : refuse(error.message),
  );
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${scenario ? '#/file' : ''}`;
  console.log(url);
  if (browser && process.stdout.isTTY) await (await import('open')).default(url);
}
