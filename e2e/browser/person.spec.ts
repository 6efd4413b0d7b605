import { expect, test } from '@playwright/test';
import { Random } from '../../src/sim/random.ts';
import { closeOverlays, DRAW, MOVES, type Person } from './person/moves.ts';
import { Tab } from './person/tab.ts';

/** `REDSCOPE_PERSON_SEEDS=1..50` runs more than the few that are part of every test run. */
const [first, last = first] = (process.env.REDSCOPE_PERSON_SEEDS ?? '1..3').split('..').map(Number);
const MOVE_COUNT = 25;
const STARTS = [
  'sentinel',
  'lesson/sentinel-failover',
  'playground',
  'cluster',
  'cache/avalanche',
  'ring',
  'locks',
  'lessons',
  'eviction',
  'import',
  'redlock',
  'growth',
];

for (let seed = first; seed <= last; seed++) {
  test(`a person clicks, types, leaves and comes back, and loses nothing (seed ${seed})`, async ({
    page,
    context,
  }) => {
    test.setTimeout(300_000);
    const errors: string[] = [];
    context.on('weberror', (error) => errors.push(error.error().stack));
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    context.setDefaultTimeout(60_000);
    const random = new Random(`person ${seed}`);
    let other: Tab | undefined;
    let wordCount = 0;
    const person: Person = {
      tab: new Tab(page),
      pick: (choices) => random.pick(choices),
      newWord: () => `w${++wordCount}x`,
      async switchTab() {
        const url = person.tab.page.url();
        [person.tab, other] = [other ?? new Tab(await context.newPage()), person.tab];
        await person.tab.page.bringToFront();
        if (person.tab.page.url() === 'about:blank') await person.tab.page.goto(url);
        await person.tab.arrive();
      },
    };
    await page.goto(`#/${STARTS[(seed - 1) % STARTS.length]}`);
    await person.tab.arrive();
    const made: string[] = [];
    try {
      while (made.length < MOVE_COUNT) {
        const name = person.pick(DRAW);
        made.push(`${name} (${person.tab.address.slice(0, 40)})`);
        if ((await MOVES[name](person)) === false) made.pop();
        await person.tab.expectNothingRaw();
        expect(errors).toEqual([]);
        await closeOverlays(person.tab);
      }
    } catch (error) {
      console.log(`The moves of seed ${seed}:\n${made.join('\n')}`);
      throw error;
    }
  });
}
