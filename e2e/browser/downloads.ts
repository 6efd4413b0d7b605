import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';

/** A visit, and the most that it may download until its moment, in kB of gzip. */
export interface Budget {
  moment: string;
  /** An address of the page, or the HTML of a widget. */
  opens: string;
  /** A selector that matches at that moment. Without one, the moment is when the Lab API appears. */
  drawn?: string;
  kilobytes: number;
}

const widget = (attributes: string, content = ''): string =>
  `<redscope-lab ${attributes}>${content}</redscope-lab>`;
const YAML = '<script type="text/yaml">{ version: 1, topology: { mode: cluster } }</script>';

export const BUDGETS: Budget[] = [
  { moment: 'the home page is drawn', opens: '#/', drawn: '.home-groups a', kilobytes: 150 },
  { moment: 'the ring is drawn', opens: '#/ring', drawn: '.ring-nodes', kilobytes: 150 },
  { moment: 'a widget of the ring is drawn', opens: widget('view="sharding"'), kilobytes: 150 },
  { moment: 'the home page’s lab plays', opens: '#/', kilobytes: 700 },
  { moment: 'the Sentinel lab plays', opens: '#/sentinel', kilobytes: 700 },
  { moment: 'a widget plays', opens: widget(''), kilobytes: 800 },
  { moment: 'a widget plays its own YAML', opens: widget('view="gossip"', YAML), kilobytes: 800 },
  { moment: 'a widget’s lesson opens', opens: widget('lesson="sentinel-failover"'), kilobytes: 800 },
];

export const LOADER = { files: /\/embed\/(embed|element-.*)\.js$/, kilobytes: 10 };

/** The page announces the moment by a request, which takes its place in order among the others. */
const announceMoment = (selector: string | undefined): string => `
  const announce = () => void fetch('/moment', { method: 'POST', body: performance.now() });
  const selector = ${JSON.stringify(selector)};
  if (selector) {
    new MutationObserver((_, observer) => {
      if (document.querySelector(selector)) observer.disconnect(), announce();
    }).observe(document, { childList: true, subtree: true });
  } else {
    addEventListener('ready', announce, true);
    Object.defineProperty(window, 'redscope', { set: announce });
  }`;

/** Each file that the page and its workers ask for until the moment, in kB by URL, and how long that took. */
export async function downloadOf(page: Page, site: string, { opens, drawn }: Budget) {
  const urls = new Set<string>();
  page.on('request', (request) => urls.add(request.url().split('#')[0]));
  await page.addInitScript(announceMoment(drawn));
  await page.route('**/moment', (route) => route.fulfill());
  const body = `<!doctype html><link rel="icon" href="data:,"><script type="module" src="embed/embed.js"></script>${opens}`;
  await page.route('**/widget.html', (route) => route.fulfill({ body, contentType: 'text/html' }));
  const moment = page.waitForRequest('**/moment');
  await page.goto(site + (opens.startsWith('#') ? opens : 'widget.html'));
  const seconds = Number((await moment).postData()) / 1000;
  const asked = [...urls].slice(0, [...urls].indexOf((await moment).url()));
  const files = new Map<string, number>();
  for (const url of asked.filter((each) => each.startsWith('http') && !each.endsWith('widget.html')))
    files.set(url, gzipSync(await (await page.request.get(url)).body()).length / 1000);
  return { files, seconds };
}
