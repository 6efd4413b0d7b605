import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from '../../against-redis/redis-server.ts';

/** Opens a path of the loopback server on that port, and gives a function that closes the browser. */
type Launcher = (port: number, path: string) => Promise<() => Promise<void>>;

const DRIVER_START_MS = 30_000;
const RETRY_MS = 200;

/** Gives a function that ends the program, with all the processes that it has started. */
async function start(program: string, args: string[]): Promise<() => Promise<void>> {
  const child = spawn(program, args, { stdio: 'ignore', detached: true });
  await once(child, 'spawn');
  return async () => {
    process.kill(-(child.pid as number));
    await once(child, 'close');
  };
}

/** FIREFOX names the program, which is otherwise `firefox-esr`. */
const firefox: Launcher = async (port, path) => {
  const profile = mkdtempSync(join(tmpdir(), 'redscope-firefox-'));
  // A fresh profile calls home. With the server as its proxy, whatever it asks for goes no further.
  const preferences = {
    'network.proxy.type': 1,
    'network.proxy.http': '127.0.0.1',
    'network.proxy.ssl': '127.0.0.1',
    'network.proxy.http_port': port,
    'network.proxy.ssl_port': port,
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'network.dns.disablePrefetch': true,
    'datareporting.policy.dataSubmissionEnabled': false,
  };
  const lines = Object.entries(preferences).map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`);
  writeFileSync(join(profile, 'user.js'), lines.join('\n'));
  const args = ['--headless', '--profile', profile, `http://127.0.0.1:${port}${path}`];
  const close = await start(process.env.FIREFOX ?? 'firefox-esr', args);
  return async () => {
    await close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
  };
};

/** WebKitGTK has no headless mode, so its WebDriver runs on a virtual display. */
const webkit: Launcher = async (port, path) => {
  const driverPort = await freePort();
  const args = ['-a', 'WebKitWebDriver', '--host=127.0.0.1', `--port=${driverPort}`];
  const close = await start('xvfb-run', args);
  const ask = async (route: string, body: object): Promise<{ sessionId: string }> => {
    const response = await fetch(`http://127.0.0.1:${driverPort}${route}`, {
      method: 'POST',
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return ((await response.json()) as { value: { sessionId: string } }).value;
  };
  const isListening = (): Promise<boolean> =>
    fetch(`http://127.0.0.1:${driverPort}/status`).then(Boolean, () => false);
  try {
    for (let ms = 0; ms < DRIVER_START_MS && !(await isListening()); ms += RETRY_MS) await sleep(RETRY_MS);
    const { sessionId } = await ask('/session', {
      capabilities: { alwaysMatch: { pageLoadStrategy: 'none' } },
    });
    await ask(`/session/${sessionId}/window/rect`, { width: 1280, height: 1000 });
    await ask(`/session/${sessionId}/url`, { url: `http://127.0.0.1:${port}${path}` });
  } catch (error) {
    await close();
    throw error;
  }
  return close;
};

export const LAUNCHERS: Record<string, Launcher> = { firefox, webkit };
