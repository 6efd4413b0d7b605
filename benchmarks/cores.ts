import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { CLI } from '../e2e/cli/serve.ts';
import { atLeast, type Case, type Figure, rounded, secondsOf } from './case.ts';
import { UNBREAKABLE } from './search.ts';
import { ONE_FAILOVER } from './simulation.ts';

/** A usual size, and the command's arguments at any size. It may put files in the folder. */
type Job = [usual: number, argsOf: (size: number, folder: string) => string[]];

const LEAST_GAIN = 1.7;
/** The statuses of a command that has done its work, whatever it found. */
const VERDICTS = [0, 1];

function fileOf(content: object, folder: string, name = 'scenario.json'): string {
  writeFileSync(join(folder, name), JSON.stringify(content));
  return join(folder, name);
}

/** Some are right, and some wait too long. */
function answers(count: number, parent: string): string {
  const folder = join(parent, `${count}-answers`);
  mkdirSync(folder);
  for (let index = 0; index < count; index++) {
    const sentinelConfig = { 'down-after-milliseconds': 2500 + Math.round((5000 * index) / count) };
    fileOf({ topology: { sentinelConfig } }, folder, `${index}.yaml`);
  }
  return folder;
}

const JOBS: Record<string, Job> = {
  'seeds of run': [200, (size, folder) => ['run', fileOf(ONE_FAILOVER, folder), '--seeds', `1..${size}`]],
  'answers of grade': [20, (size, folder) => ['grade', 'patient-sentinels', answers(size, folder)]],
  'tries of search': [
    100,
    (size, folder) => ['search', fileOf({ version: 1, ...UNBREAKABLE }, folder), '--tries', `${size}`],
  ],
  'seeds of drill': [
    3,
    (size, folder) => [
      'drill',
      fileOf({ version: 1, topology: ONE_FAILOVER.topology }, folder),
      '--no-fix',
      '--seeds',
      `1..${size}`,
    ],
  ],
};

/** The command starts a thread for each core that Linux lets it use. */
async function runOn(cores: string, args: string[]): Promise<{ seconds: number; output: string }> {
  const child = spawn('taskset', ['--cpu-list', cores, process.execPath, CLI, ...args]);
  const ending = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  const seconds = await secondsOf(() => ending);
  const [stdout, stderr, [status]] = await ending;
  if (!VERDICTS.includes(status)) throw new Error(`${args[0]} ended with ${status}: ${stderr}`);
  return { seconds, output: stdout + stderr };
}

async function gainOf(what: string, args: string[]): Promise<Figure> {
  const [one, two] = [await runOn('0', args), await runOn('0,1', args)];
  if (one.output !== two.output) throw new Error(`${what}: two cores gave other results than one`);
  const figure = atLeast(`${what}, two cores against one`, one.seconds / two.seconds, LEAST_GAIN, '×');
  return {
    ...figure,
    measured: `${figure.measured}, from ${rounded(one.seconds)} s to ${rounded(two.seconds)} s`,
  };
}

/** Two cores that share their caches, or are halves of one, do less than twice the work. No job can gain more than this. */
async function gainOfMachine(folder: string): Promise<Figure> {
  const [usual, argsOf] = JOBS['seeds of run'];
  const args = argsOf(usual, folder);
  const alone = await runOn('0', args);
  const together = await secondsOf(() => Promise.all([runOn('0', args), runOn('1', args)]));
  return {
    what: 'The machine itself: two separate commands at once, against one after the other',
    measured: `${rounded((2 * alone.seconds) / together)}×`,
  };
}

/** Whole commands, at a usual size and at ten times that. JOBS, a regular expression, picks some. */
export const cores: Case = async () => {
  const folder = mkdtempSync(join(tmpdir(), 'redscope-cores-'));
  try {
    const figures = [await gainOfMachine(folder)];
    for (const [name, [usual, argsOf]] of Object.entries(JOBS)) {
      if (!new RegExp(process.env.JOBS ?? '').test(name)) continue;
      for (const size of [usual, 10 * usual])
        figures.push(await gainOf(`${rounded(size)} ${name}`, argsOf(size, folder)));
    }
    return figures;
  } finally {
    rmSync(folder, { recursive: true });
  }
};
