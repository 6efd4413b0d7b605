// npm run verify -- firefox. A link made in Node must replay to the same digest in Firefox (FIREFOX, or firefox-esr on PATH).
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sirv from 'sirv';
import { createLab } from '../src/index.ts';

const WAIT_MS = 120_000;
/** Keeps a fresh profile from calling home. */
const QUIET = {
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.ssl': '127.0.0.1',
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.dns.disablePrefetch': true,
  'datareporting.policy.dataSubmissionEnabled': false,
};

const link = readFileSync('e2e/samples/v1/link.txt', 'utf8').trim();
const lab = await createLab(link);
await lab.advance((await lab.recording()).show?.at ?? 0);
const expected = await lab.digest();

const harness = `<iframe src="/${link}"></iframe><script>
  setInterval(async () => frames[0].redscope && fetch('/digest/' + (await frames[0].redscope.digest())), 500);
</script>`;
const page = sirv('dist/page');
const server = createServer((request, response) => {
  if (request.url?.startsWith('/digest/')) server.emit('digest', request.url.slice('/digest/'.length));
  if (request.url === '/harness') response.writeHead(200, { 'Content-Type': 'text/html' }).end(harness);
  else page(request, response);
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address() as AddressInfo;

// Whatever else it asks for goes to this server as its proxy, and no further.
const profile = mkdtempSync(join(tmpdir(), 'redscope-firefox-'));
const preferences = { ...QUIET, 'network.proxy.http_port': port, 'network.proxy.ssl_port': port };
writeFileSync(
  join(profile, 'user.js'),
  Object.entries(preferences)
    .map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`)
    .join('\n'),
);
const firefox = spawn(
  process.env.FIREFOX ?? 'firefox-esr',
  ['--headless', '--profile', profile, `http://127.0.0.1:${port}/harness`],
  { stdio: 'ignore' },
);
try {
  const [digest] = (await once(server, 'digest', { signal: AbortSignal.timeout(WAIT_MS) })) as string[];
  console.log(`Node ${expected}, Firefox ${digest}`);
  process.exitCode = digest === expected ? 0 : 1;
} finally {
  firefox.kill();
  await once(firefox, 'close');
  server.closeAllConnections();
  server.close();
  rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
}
