import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { atLeast, atMost, type Figure, rounded, secondsOf } from './case.ts';

const QUICK_SENTINEL = { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 5000 } };
const LOAD = [{ rate: 20 }];
const COUNTING = "for (;;) { await redis.incr('hits').catch(() => {}); await sleep(50); }";
/** The command's default, and a search long enough for compiling the engine to be a small part of it. */
const TRIES = [400, 2000];
const none = (figure: string): object => ({ expect: [{ figure, is: 0 }] });

/** Every try runs its whole minute. */
export const UNBREAKABLE = { topology: QUICK_SENTINEL, load: LOAD, expect: [{ figure: 'ok', atLeast: 1 }] };

const KNOWN_FAULTS: [what: string, scenario: object, only: string][] = [
  [
    'the empty restart',
    { topology: { mode: 'sentinel', config: { save: '' } }, load: LOAD, ...none('lostWrites') },
    'kill,restart',
  ],
  ['the split brain', { topology: { mode: 'sentinel' }, load: LOAD, ...none('lostWrites') }, 'cut'],
  [
    'the lock lost in a failover',
    {
      topology: QUICK_SENTINEL,
      locks: { kind: 'watchdog', workers: 2, work: '15s', wait: 0 },
      ...none('overlaps'),
    },
    'kill,cut',
  ],
  [
    'ioredis’s doubled write',
    { topology: QUICK_SENTINEL, programs: [{ name: 'api', code: COUNTING }], ...none('appliedTwice') },
    'kill,stop,restart,powerOff,pause,cut,slow',
  ],
];

/** Through the built command, from its start to its end. */
export async function searches(): Promise<Figure[]> {
  const folder = mkdtempSync(join(tmpdir(), 'redscope-search-'));
  const file = join(folder, 'scenario.json');
  const time = (status: number, scenario: object, command: string, ...options: string[]): Promise<number> => {
    writeFileSync(file, JSON.stringify({ version: 1, ...scenario }));
    return secondsOf(() => {
      const ended = spawnSync(process.execPath, ['dist/cli.js', command, file, ...options]);
      if (ended.status !== status)
        throw new Error(`${command} ended with ${ended.status}: ${String(ended.stderr)}`);
    });
  };
  try {
    const figures: Figure[] = [];
    for (const [what, scenario, only] of KNOWN_FAULTS)
      figures.push(
        atMost(
          `Search finds and shrinks ${what}`,
          await time(1, scenario, 'search', '--only', only),
          10,
          ' s',
        ),
      );
    for (const tries of TRIES) {
      const rate = tries / (await time(0, UNBREAKABLE, 'search', '--tries', String(tries)));
      const what = `${rounded(tries)} schedules of 60 s searched, six nodes, 20 requests a second, ${availableParallelism()} cores`;
      figures.push(atLeast(what, rate, 40, ' a second'));
    }
    return figures;
  } finally {
    rmSync(folder, { recursive: true });
  }
}
