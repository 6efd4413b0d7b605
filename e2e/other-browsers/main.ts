// npm run verify -- firefox, or webkit. The labs must work there, and runs must have the digests that they have in Node.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { buildSync } from 'esbuild';
import sirv from 'sirv';
import { createLab } from '../../src/index.ts';
import { LAUNCHERS } from './launchers.ts';
import { RUNS } from './runs.ts';
import type { Finding, Plan } from './visit.ts';

const WAIT_MS = 600_000;

const plan: Plan = { runs: [] };
for (const { name, scenario, untilMs } of RUNS) {
  const lab = await createLab(scenario);
  await lab.advance(untilMs);
  plan.runs.push({ name, scenario, untilMs, digest: await lab.digest() });
}

const [visit] = buildSync({
  entryPoints: ['e2e/other-browsers/visit.ts'],
  bundle: true,
  format: 'esm',
  write: false,
}).outputFiles;
const OWN_FILES: Record<string, [type: string, body: string]> = {
  '/visit': ['text/html', '<!doctype html><body><script type="module" src="/visit.js"></script>'],
  '/visit-widget': [
    'text/html',
    '<!doctype html><script type="module" src="/embed/embed.js"></script><redscope-lab></redscope-lab>',
  ],
  '/visit.js': ['text/javascript', visit.text],
  '/plan': ['application/json', JSON.stringify(plan)],
};
const page = sirv('dist/page');
const server = createServer((request, response) => {
  const own = OWN_FILES[request.url ?? ''];
  if (own) response.writeHead(200, { 'Content-Type': own[0] }).end(own[1]);
  else if (request.url === '/findings') void json(request).then((body) => server.emit('findings', body));
  else page(request, response);
});
await once(server.listen(0, '127.0.0.1'), 'listening');

const close = await LAUNCHERS[process.argv[2]]((server.address() as AddressInfo).port, '/visit');
try {
  const [findings] = (await once(server, 'findings', {
    signal: AbortSignal.timeout(WAIT_MS),
  })) as Finding[][];
  for (const { what, fault } of findings)
    console.log(fault ? `FAILED  ${what}: ${fault}` : `ok      ${what}`);
  process.exitCode = findings.some(({ fault }) => fault) ? 1 : 0;
} finally {
  await close();
  server.closeAllConnections();
  server.close();
}
