// Every fenced block of the manual is run here, unless a comment on the line above it in the page says otherwise:
//   <!-- checked by e2e/cli/NAME.test.ts -->   That test reads the block with `examplesIn`.
//   <!-- not run: REASON -->
// Above a block of redscope commands, <!-- prints: WORDS --> gives words that their output must have.
import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { blocksIn, pagePaths } from '../../scripts/manual-files.ts';
import { answered, asChallenge } from '../../src/lab/challenge/answer.ts';
import { judgeSeed } from '../../src/lab/challenge/judge.ts';
import { challengeSchema } from '../../src/lab/challenge/schema.ts';
import { solutionOf } from '../../src/lab/challenge/solution.ts';
import { runToEnd } from '../../src/lab/report.ts';
import { readScenario } from '../../src/lab/scenario/read.ts';
import { challengeSource } from '../../src/lessons/challenges.ts';
import { CLI, redscope, serve } from './serve.ts';

const pages = ['README.md', ...pagePaths()].map((page) => ({ page, text: readFileSync(page, 'utf8') }));
/** Its blocks are the files of real sites, which `npm run verify -- sites` builds. */
const SITE_RECIPES = 'docs/docs-author/docs-sites.md';
const everyBlock = pages.filter(({ page }) => page !== SITE_RECIPES).flatMap(({ page }) => blocksIn(page));
const blocks = everyBlock.filter(({ note }) => !/^(checked by|not run:) \S/.test(note));
const claimed = new Set();
function claim(language: string, opening = /^/) {
  const found = blocks.filter(
    (block) => block.language === language && !claimed.has(block) && opening.test(block.code),
  );
  for (const block of found) claimed.add(block);
  return found;
}
const everywhere = (pattern: RegExp) => [...new Set(pages.flatMap(({ text }) => text.match(pattern) ?? []))];

const COMPOSE = `services:
  master: { image: redis:7.2 }
  replica: { image: redis:7.2, command: --replicaof master 6379, deploy: { replicas: 2 } }
  sentinel:
    image: redis:7.2
    command: redis-sentinel /conf/sentinel.conf
    volumes: [./conf:/conf]
    deploy: { replicas: 3 }
`;
const SENTINEL_CONF = `sentinel resolve-hostnames yes
sentinel monitor shop master 6379 2
sentinel down-after-milliseconds shop 1000
sentinel failover-timeout shop 3000
`;

/** A reader's folder, with the files that the examples speak of. */
function project(): string {
  const folder = mkdtempSync(join(tmpdir(), 'redscope-docs-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'conf'));
  writeFileSync(join(folder, 'compose.yaml'), COMPOSE);
  writeFileSync(join(folder, 'conf/sentinel.conf'), SENTINEL_CONF);
  symlinkSync(resolve('src'), join(folder, 'src'));
  return folder;
}

test.each(claim('yaml', /^challenge:/m))('the challenge in $page has a solution', async ({ code }) => {
  const given = asChallenge(await readScenario(code));
  const passes = async (answer) => (await judgeSeed(answered(given, answer), 1)).passed;
  expect([await passes('{}'), await passes(solutionOf(given.challenge))]).toEqual([false, true]);
});

test.each(claim('yaml', /^# An answer/))(
  'the answer in $page can be laid over its challenge',
  async ({ code }) => {
    const given = asChallenge(await readScenario(await challengeSource(/to ([\w-]+)/.exec(code)[1])));
    expect((await judgeSeed(answered(given, code), 1)).passed).toBe(true);
  },
);

test.each(claim('yaml', /^editable:/))('the fields in $page are those of a challenge', ({ code }) => {
  expect(challengeSchema.safeParse(parse(code)).error).toBeUndefined();
});

test.each(claim('yaml'))('a scenario in $page runs and meets its expectations', async ({ code }) => {
  expect((await runToEnd(await readScenario(code))).failures).toEqual([]);
});

test.each(claim('text', /^FAILED/))('the failure in $page is what run prints', async ({ page, code }) => {
  const scenario = blocks.find((block) => block.page === page && block.language === 'yaml').code;
  const { status, stdout } = await redscope('run', scenario.replace(/, sentinelConfig: {.*?}/, ''));
  expect([status, stdout]).toEqual([1, expect.stringContaining(code)]);
});

test.each(claim('text', /^---- sync/))('the transcript in $page is how its file ends', ({ code }) => {
  expect(readFileSync('e2e/protocols/sync-partial.txt', 'utf8').slice(-code.length)).toBe(code);
});

test.each(claim('js', /'redscope\/vitest'/))(
  'the test in $page is the example, which vitest.test.ts runs',
  ({ code }) => {
    expect(code).toBe(readFileSync('examples/vitest/limiter.test.js', 'utf8'));
  },
);

// e2e/clients/settings.test.ts runs these.
claim('js', /^(new Redis|createSentinel|const connect)/);

test.each(claim('js'))('a program in $page runs against the built package', ({ code }) => {
  const args = ['--input-type=module', '--eval', code];
  expect(spawnSync(process.execPath, args, { encoding: 'utf8' })).toMatchObject({ status: 0, stderr: '' });
});

test.each(claim('sh', /^redscope (?!compare)/))('the commands in $page succeed', ({ code, note }) => {
  const script = `redscope() { "$NODE" "$CLI" "$@"; }\n${code}`;
  const env = { ...process.env, NODE: process.execPath, CLI };
  const { status, stdout, stderr } = spawnSync('sh', ['-ec', script], {
    cwd: project(),
    env,
    encoding: 'utf8',
  });
  expect(status, stderr).toBe(0);
  expect(note).toMatch(/^prints: \S/);
  for (const words of note.slice('prints: '.length).split(' … ')) expect(stdout).toContain(words);
});

test.each(claim('console', /^\$ redscope serve sentinel/))(
  'serve answers as $page shows',
  async ({ code }) => {
    const [command, ready, action] = code.split('\n');
    const served = await serve({ version: 1, topology: { mode: 'sentinel' } });
    onTestFinished(() => served.stop());
    const shift = Number(command.split('--port ')[1]) - served.ports.m1;
    const addresses = Object.entries(served.ports).map(([name, port]) => `${name}=127.0.0.1:${port + shift}`);
    expect(`ready ${addresses.join(' ')}`).toBe(ready);
    let printed = '';
    served.child.stdout.on('data', (chunk) => (printed += String(chunk)));
    served.act(action);
    await expect.poll(() => printed, { timeout: 10_000 }).toContain('r1 Connection with master lost');
  },
);

test.each(claim('console', /^\$ redscope serve --port/))(
  'a client has the ports that $page shows',
  async ({ code }) => {
    const [command, ready] = code.split('\n');
    const served = await serve(undefined, ...command.split(' ').slice(5));
    onTestFinished(() => served.stop());
    const addresses = Object.entries(served.ports).map(
      ([name, port]) => `${name}=127.0.0.1:${port - served.ports.m1 + 7000}`,
    );
    expect(`ready ${addresses.join(' ')}`).toBe(ready);
  },
);

test.each(claim('console', /^\$ cat shop.yaml/))(
  'the search in $page finds what it shows',
  async ({ code }) => {
    const [, scenario, options, said] = /^.*\n([^]*?)\$ redscope search \S+ (.*) >.*\n([^]*?)\$ /.exec(code);
    expect(await redscope('search', scenario, ...options.split(' '))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining(said),
    });
  },
);

test.each(claim('text', /^m1:6379> /))(
  'the commands in $page get the answers that it shows',
  async ({ page, code }) => {
    const exchanges = [...code.matchAll(/^m1:6379> (.*)\n\((?:integer|error)\) (.*)\n(?:(?!m1:)(.+)\n)?/gm)];
    const topology = { mode: 'standalone', engine: page.includes('arrays') ? 'redis-8.8' : 'redis-7.2' };
    const steps = exchanges.map(([, run]) => ({ at: 0, run, node: 'm1' }));
    const { replies } = await runToEnd(await readScenario({ version: 1, topology, steps, until: 100 }));
    expect(exchanges).toHaveLength(code.split('m1:6379>').length - 1);
    expect(replies.map(({ reply, note }) => [String(reply.error?.trimEnd() ?? reply), note])).toEqual(
      exchanges.map(([, , reply, note]) => [reply, note]),
    );
  },
);

test('every redscope command line has only options that its command takes', () => {
  const lines = everywhere(/(?<=(?<!`)`|^|^\$ )(npx )?redscope \[?[a-z]+[^`\n]*/gm);
  const nameOf = (line: string) => /redscope \[?(\w+)/.exec(line)[1];
  const helpOf = (name: string) =>
    spawnSync(process.execPath, [CLI, 'help', name], { encoding: 'utf8' }).stdout;
  const helps = new Map([...new Set(lines.map(nameOf))].map((name) => [name, helpOf(name)]));
  expect(helps.size).toBeGreaterThanOrEqual(11);
  for (const line of lines)
    for (const word of [`redscope ${nameOf(line)}`, ...(line.match(/--[a-z-]+/g) ?? [])])
      expect(helps.get(nameOf(line)), line).toContain(`${word} `);
});

test('every npm script that is named exists', () => {
  const { scripts } = JSON.parse(readFileSync('package.json', 'utf8'));
  const names = everywhere(/(?<=\bnpm (?:run (?:-s )?|(?=start|test)))[\w:]*\w/g);
  expect(names).toContain('bench');
  expect(names.filter((name) => !(name in scripts))).toEqual([]);
});

// These need real Redis, take minutes, or are the test command itself. The two tests above check their words.
claim('sh', /^(redscope compare|tclsh |(\w+=\S+ )?(npm|npx playwright) |npx redscope)/);
claim('', /^2 s {2}kill m1\n +event +real/);
// These need a browser.
for (const language of ['html', 'jsx', 'ts']) claim(language);
// vitest.test.ts follows these instructions.
claim('text', /^It failed with seed/);
// serve-clients.test.ts has these messages.
claim('', /^\{"type":"ready"/);
claim('text', /^(script-src|\$ redis-cli)/);

test('no block is left out', () => {
  expect(blocks.filter((block) => !claimed.has(block))).toEqual([]);
});

test('a block that is left to another test names one that exists', () => {
  const files = everyBlock.flatMap(({ note }) => /^checked by (\S+)/.exec(note)?.[1] ?? []);
  expect(files.filter((file) => !existsSync(file))).toEqual([]);
});
