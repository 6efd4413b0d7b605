import { describe, expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { Checkers } from '../checkers/checkers.ts';
import { judge } from './judge.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';
import { failuresOf } from './failures.ts';

async function played(scenario) {
  const checkers = new Checkers(new Run(checkScenario({ version: 1, ...scenario })), false);
  await checkers.run.advanceTo(msToNs(checkers.run.scenario.until));
  return checkers;
}

const failures = async (scenario, ...conditions) =>
  failuresOf(await played({ ...scenario, expect: conditions }));

const OUTAGE = {
  topology: { mode: 'sentinel', nodes: { r1: { host: 'b' } } },
  load: [{ name: 'shop', rate: 100 }],
  steps: [
    { at: 100, run: 'SET a 1', node: 'm1' },
    { at: 200, run: 'GET a', node: 'm1' },
    { at: 200, run: 'GET a', node: 'r1' },
    { at: 200, run: 'INCRBY a x', node: 'm1' },
    { at: 1000, kill: 'm1' },
    { at: 1000, pause: 'r1' },
    { at: 1500, run: 'GET a', node: 'm1' },
    { at: 1500, run: 'GET a', node: 'r1' },
  ],
  until: 3000,
};
const BARE = { topology: { mode: 'standalone' }, until: 1000 };
const TRUE = { noLog: 'nothing logs this' };

describe('a condition about what the run does not have fails, whatever holds it', () => {
  test.each([
    [OUTAGE, { figure: 'errors', of: 'm1', is: 0 }, 'm1 is a server, and errors is a figure of a client'],
    [OUTAGE, { figure: 'outage', of: 'm1', is: 0 }, 'm1 is a server, and outage is a figure of a client'],
    [OUTAGE, { figure: 'commands', of: 's1', is: 0 }, 's1 is a sentinel'],
    [OUTAGE, { figure: 'keys', of: 'shop', is: 0 }, 'shop is a client'],
    [OUTAGE, { figure: 'cpu', of: 'b', atMost: '5%' }, 'b is not a node or a client'],
    [OUTAGE, { figure: 'overlaps', is: 0 }, 'the scenario has no locks'],
    [OUTAGE, { figure: 'queries', is: 0 }, 'the scenario has no app'],
    [OUTAGE, { figure: 'ok', atLeast: 2, atMost: 1 }, 'no amount is within those bounds'],
    [OUTAGE, { error: 'refused', is: 0 }, 'one is called "Connection refused"'],
    [OUTAGE, { error: 'OOM', of: 'b', is: 0 }, 'b is not a node or a client'],
    [OUTAGE, { noLog: '+sdown', node: 'shop' }, 'only nodes have a log'],
    [OUTAGE, { log: '' }, 'an empty text'],
    [OUTAGE, { master: 's1' }, 'only a server can be a master'],
    [OUTAGE, { all: [{ noLog: 'x', after: 2000 }], before: 1000 }, 'its window is empty'],
    [BARE, { figure: 'errors', is: 0 }, 'no client that makes requests'],
    [BARE, { error: 'OOM', is: 0 }, 'no client that makes requests'],
    [BARE, { check: 'oneVotePerEpoch' }, 'this topology holds no elections'],
  ])('%#', async (scenario, condition, reason) => {
    const forms = [
      condition,
      { not: condition },
      { any: [TRUE, condition] },
      { not: { all: [{ not: TRUE }, condition] } },
    ];
    expect(await failures(scenario, ...forms)).toEqual(forms.map(() => expect.stringContaining(reason)));
  });
});

describe('a condition that the run holds no answer to fails, and so does its opposite', () => {
  test.each([
    [{ reply: 'GET a', node: 'r1', is: 1 }, 'no reply to "GET a", sent to r1 at 1.5s'],
    [{ reply: 'GET a', node: 'm1', contains: '1' }, 'sent to m1 at 1.5s: Could not connect'],
    [{ reply: 'GET typo', is: 1 }, 'no such command was sent'],
    [{ reply: 'INCRBY', atLeast: 1 }, 'which is not a number'],
    [{ printed: 'OK' }, 'no redis-cli ended'],
    [{ figure: 'keys', of: 'm1', atLeast: 1 }, 'm1 is not running'],
    [{ figure: 'elect', atMost: '1s' }, 'had no such phase'],
    [{ figure: 'latency', after: 1500, atMost: '1s' }, 'no request succeeded'],
    [{ noLog: '+odown', after: '10s' }, 'the run ended at 3s, before its window began'],
    [{ noLog: '+odown', before: '60s' }, 'the run ended at 3s, before its window did'],
    [{ figure: 'ok', before: '60s', atMost: 500 }, 'before its window did'],
    [{ master: 'm1', before: '60s' }, 'before its window did'],
    [{ figure: 'errors', after: '3s', is: 0 }, 'its window has no length'],
  ])('%j', async (condition, reason) => {
    const forms = [condition, { not: condition }, { not: { any: [condition, { not: TRUE }] } }];
    expect(await failures(OUTAGE, ...forms)).toEqual(forms.map(() => expect.stringContaining(reason)));
  });
});

test.each([
  { reply: 'GET a', before: 1000, is: 1 },
  { reply: 'GET a', node: 'm1', contains: 'Connection refused' },
  { reply: 'INCRBY' },
  { not: { reply: 'GET a', node: 'm1' } },
  { not: { reply: 'GET a', node: 'r1' } },
  {
    any: [
      { reply: 'LPUSH', is: 1 },
      { reply: 'SET', is: 'OK' },
    ],
  },
  { did: 'kill', before: '60s' },
  { figure: 'errors', before: '60s', atLeast: 1 },
  { figure: 'keys', of: 'm1', peak: true, atLeast: 1 },
  { error: 'READONLY', is: 0 },
])('what was seen still passes: %j', async (condition) => {
  expect(await failures(OUTAGE, condition)).toEqual([]);
});

test('a reply is not there at a playhead before it came', async () => {
  const steps = [{ at: 100, run: 'BLPOP list 0.5', node: 'm1' }];
  const checkers = await played({ ...BARE, steps });
  expect([400, 900].map((ms) => judge({ reply: 'BLPOP' }, checkers, ms).isMet)).toEqual([false, true]);
});

test('a step after the end is named, and fails a scenario that expects anything', async () => {
  const scenario = { ...BARE, steps: [{ at: '5s', kill: 'm1' }] };
  expect(await failures(scenario, { master: 'm1' })).toEqual([
    'the step { kill: m1 } at 5s never ran: the run ended at 1s; raise until',
  ]);
  expect(await failures(scenario)).toEqual([]);
});
