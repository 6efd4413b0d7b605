import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { atMost, type Case } from '../case.ts';
import { withPage } from './browser.ts';

const gzipKilobytes = (path: string): number => gzipSync(readFileSync(`dist/page/${path}`)).length / 1000;

export const download: Case = () =>
  withPage(async (page, url) => {
    const paths = new Set<string>();
    page.on('request', (request) => paths.add(new URL(request.url()).pathname.slice(1) || 'index.html'));
    await page.goto(url);
    const readyMs = await page.evaluate(async () => {
      while (!window.redscope) await new Promise(requestAnimationFrame);
      return performance.now();
    });
    const kilobytes = [...paths].reduce((sum, path) => sum + gzipKilobytes(path), 0);
    return [
      atMost('First lab playable, from loopback', readyMs / 1000, 1, ' s'),
      atMost('Download until then, gzip', kilobytes, 700, ' kB'),
      atMost("The widget's loader, gzip", gzipKilobytes('embed/embed.js'), 10, ' kB'),
    ];
  });
