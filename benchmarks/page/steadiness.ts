import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { atMost, type Case, type Figure, rounded } from '../case.ts';
import { longestTaskMs, type Memory, memoryOf, millisecondsOf, withPage } from './browser.ts';

const MINUTE_MS = 60_000;

/** Every lab that has a run, by its address. */
const LABS = {
  sentinel: { views: ['votes', 'replication', 'keys', 'messages'], victims: ['m1', 'r1', 'r2', 's1'] },
  cluster: {
    views: ['votes', 'gossip', 'slots', 'replication', 'keys', 'messages'],
    victims: ['m1', 'r2', 'm3', 'r1'],
  },
  locks: { views: ['locks', 'keys', 'messages'], victims: ['w1', 'm1'] },
  eviction: { views: ['eviction', 'cache', 'keys'], victims: ['m1'] },
  votes: { views: ['ballots', 'votes', 'messages'], victims: ['m1', 'r1', 's1'] },
  sync: { views: ['sync', 'replication', 'keys'], victims: ['r1', 'm1'] },
  gossip: { views: ['gossip', 'opinions', 'slots'], victims: ['m1', 'm2'] },
  growth: { views: ['slots', 'gossip', 'keys'], victims: ['m1', 'm2'] },
  'hot-key': { views: ['hot-key', 'slots', 'keys'], victims: ['m1', 'm2'] },
  stampede: { views: ['stampede', 'cache', 'keys'], victims: ['m1'] },
  penetration: { views: ['penetration', 'cache', 'keys'], victims: ['m1'] },
  avalanche: { views: ['avalanche', 'cache', 'keys'], victims: ['m1'] },
  cache: { views: ['cache', 'keys', 'messages'], victims: ['m1'] },
  redlock: { views: ['locks', 'lock-program', 'messages'], victims: ['w1', 'm1'] },
  code: { views: ['code', 'votes', 'keys'], victims: ['m1', 'r1'] },
  'cache-code': { views: ['cache-code', 'stampede', 'keys'], victims: ['m1'] },
  'lock-code': { views: ['lock-code', 'locks', 'keys'], victims: ['w1', 'm1'] },
  playground: { views: ['topology', 'keys', 'messages'], victims: ['m1'] },
};

/** A minute a second. Each minute has another view, and every other one kills or restarts someone. */
async function playAnHour(tab: Page, { views, victims }: typeof LABS.cluster): Promise<Memory[]> {
  const lab = await labOf(tab);
  const readings: Memory[] = [];
  await lab.setSpeed(60);
  for (let minute = 1; minute <= 60; minute++) {
    const victim = victims[Math.floor(minute / 4) % victims.length];
    if (minute % 2 === 1) await lab.do(minute % 4 === 1 ? { kill: victim } : { restart: victim });
    await lab.show(views[minute % views.length]);
    await lab.play();
    while ((await lab.now()) < minute * MINUTE_MS) await tab.waitForTimeout(100);
    if (minute % 20 !== 0) continue;
    await lab.pause();
    await lab.show('topology');
    readings.push(await memoryOf(tab));
  }
  return readings;
}

export const hour: Case = () =>
  withPage(async (tab, url) => {
    const figures: Figure[] = [];
    for (const [route, setting] of Object.entries(LABS)) {
      if (!route.match(process.env.LABS ?? '')) continue;
      await tab.goto(`${url}?${route}#/${route}`);
      const readings = await playAnHour(tab, setting);
      const series = (what: string, field: keyof Memory, unit: string): Figure => ({
        what,
        measured: readings.map((reading) => rounded(reading[field])).join(', ') + unit,
        target: 'last ≤ 1.25 × first',
        isMet: readings[2][field] <= 1.25 * readings[0][field],
      });
      figures.push(
        series(
          `An hour of ${route} with faults, the worker's heap at 20, 40 and 60 minutes`,
          'workerMb',
          ' MB',
        ),
        series("…the page's heap", 'pageMb', ' MB'),
        series('…its DOM nodes', 'elements', ''),
      );
    }
    return figures;
  });

/** What could hang a page, done in its console with time running. */
export const heavy: Case = () =>
  withPage(async (tab, url) => {
    await tab.goto(`${url}#/playground`);
    const lab = await labOf(tab);
    await lab.play();
    const type = async (line: string): Promise<void> => {
      const marker = `done${Math.round(await lab.now())}`;
      for (const each of [line, `ECHO ${marker}`]) {
        await tab.getByRole('textbox', { name: 'Command' }).fill(each);
        await tab.keyboard.press('Enter');
      }
      await tab.waitForFunction(
        (text) => document.querySelector('.console-output pre:last-child')?.textContent.includes(text),
        `"${marker}"`,
        { polling: 100 },
      );
    };
    const openKey = async (name: string): Promise<void> => {
      await lab.show('keys');
      await tab.getByRole('button', { name, exact: true }).click();
    };
    const jobs = {
      'SETBIT k 4294967295 1': () => type('SETBIT k 4294967295 1'),
      '…opening it in the Keys view': () => openKey('k'),
      'Pasting a value of 10 MB': async () => {
        await type('FLUSHALL');
        await tab.getByRole('textbox', { name: 'Command' }).evaluate((field) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData('text/plain', `SET big "${'two words '.repeat(1_000_000)}"`);
          field.dispatchEvent(
            new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
          );
        });
        await type('STRLEN big');
      },
      '…getting it': () => type('GET big'),
      '…opening it': () => openKey('big'),
      'Making a million keys': () => type('DEBUG POPULATE 1000000'),
      '…KEYS *': () => type('KEYS *'),
    };
    const figures: Figure[] = [];
    for (const [what, job] of Object.entries(jobs))
      figures.push(atMost(`${what}, the page's longest task`, await longestTaskMs(tab, job), 200, ' ms'));
    await lab.load({ version: 1, topology: { mode: 'sentinel' }, load: [{ rate: 1_000_000 }] });
    await lab.play();
    await tab.getByText('Too much to simulate').waitFor();
    return [
      ...figures,
      atMost(
        'A million requests a second, until Pause shows',
        await millisecondsOf(tab, 'pause()'),
        100,
        ' ms',
      ),
    ];
  });
