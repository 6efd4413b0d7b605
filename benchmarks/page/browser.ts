import { chromium, type Page } from '@playwright/test';
import { max } from 'd3';
import { preview } from 'vite';
import { installedChromium } from '../../scripts/chromium.mjs';
import type { Figure } from '../case.ts';

/** Counts the frames that labs' workers have delivered. */
const COUNT_FRAMES = `window.frameCount = 0;
Worker = class extends Worker {
  constructor(...args) {
    super(...args);
    this.addEventListener('message', ({ data }) => data.value?.runId && frameCount++);
  }
}`;

export async function withPage(measure: (page: Page, url: string) => Promise<Figure[]>): Promise<Figure[]> {
  const server = await preview({ logLevel: 'silent', preview: { port: 0 } });
  const browser = await chromium.launch({ executablePath: installedChromium() });
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 720 } });
    page.setDefaultTimeout(180_000);
    await page.addInitScript(COUNT_FRAMES);
    return await measure(page, server.resolvedUrls?.local[0] ?? '');
  } finally {
    await browser.close();
    await server.close();
  }
}

/** From the call until the frame after its result is on the page. */
export function millisecondsOf(page: Page, call: string): Promise<number> {
  return page.evaluate(`(async () => {
    const startMs = performance.now();
    await redscope.${call};
    await new Promise(requestAnimationFrame);
    return performance.now() - startMs;
  })()`);
}

/** Frames drawn in a second of real time, and the main thread's CPU time for each. */
export async function frameRate(page: Page, seconds = 3): Promise<{ perSecond: number; cpuMsEach: number }> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const count: number = await page.evaluate(`new Promise((resolve) => {
    const before = frameCount;
    setTimeout(() => resolve(frameCount - before), ${seconds * 1000});
  })`);
  const { metrics } = await devtools.send('Performance.getMetrics');
  await devtools.detach();
  const cpuSeconds = metrics.find(({ name }) => name === 'TaskDuration').value;
  return { perSecond: count / seconds, cpuMsEach: (cpuSeconds * 1000) / count };
}

/** The most CPU time that one task took of the page's main thread, which other programs do not inflate. */
export async function longestTaskMs(page: Page, work: () => Promise<unknown>): Promise<number> {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel', '__metadata'] });
  await work();
  await page.evaluate('new Promise((resolve) => setTimeout(resolve, 200))');
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const mains = new Set(
    traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(({ tid }) => tid),
  );
  return (
    max<{ tid: number; tdur?: number }, number>(traceEvents, ({ tid, tdur }) =>
      mains.has(tid) ? tdur : undefined,
    ) / 1000
  );
}

export interface Memory {
  pageMb: number;
  workerMb: number;
  elements: number;
}

/** After a forced collection, with array buffers. Elements include those that have left the document and are still held. */
export async function memoryOf(page: Page): Promise<Memory> {
  const devtools = await page.context().newCDPSession(page);
  const { targetInfos } = await devtools.send('Target.getTargets');
  const { targetId } = targetInfos.find(({ type }) => type === 'worker');
  const { sessionId } = await devtools.send('Target.attachToTarget', { targetId, flatten: false });
  const askWorker = async (method: string) => {
    const answer = new Promise<{ message: string }>((resolve) =>
      devtools.once('Target.receivedMessageFromTarget', resolve),
    );
    await devtools.send('Target.sendMessageToTarget', {
      sessionId,
      message: JSON.stringify({ id: 1, method }),
    });
    return JSON.parse((await answer).message).result;
  };
  const megabytes = async (ask: typeof askWorker): Promise<number> => {
    await ask('HeapProfiler.collectGarbage');
    const { usedSize, backingStorageSize } = await ask('Runtime.getHeapUsage');
    return (usedSize + backingStorageSize) / 1e6;
  };
  const pageMb = await megabytes((method) => devtools.send(method as never));
  const workerMb = await megabytes(askWorker);
  const { nodes: elements } = await devtools.send('Memory.getDOMCounters');
  await devtools.detach();
  return { pageMb, workerMb, elements };
}
