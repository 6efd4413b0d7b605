// Holds the importer against Docker Compose itself on generated projects, and against bash and dash on small
// scripts. Their answers are recorded for `npm test`. Needs no Docker engine. Usage: verify -- compose [COUNT]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type FileSet, fileSetOf } from './generator.ts';
import { followedOutput, SCRIPTS } from './scripts.ts';
import { importedSummary, summaryOf, type Value } from './summary.ts';

const COMPOSE = process.env.DOCKER_COMPOSE ?? 'docker-compose';
const RECORDED_PROJECTS = 30;
const count = Math.max(RECORDED_PROJECTS, Number(process.argv[2] ?? 300));

function outputOf(
  program: string,
  args: string[],
  files: FileSet['files'],
): { text: string; errors: string } {
  const root = mkdtempSync(join(tmpdir(), 'redscope-compose-'));
  const cwd = join(root, 'project');
  mkdirSync(cwd);
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const { stdout, stderr, error } = spawnSync(program, args, {
    cwd,
    env: { PATH: process.env.PATH },
    encoding: 'utf8',
  });
  rmSync(root, { recursive: true });
  if (error)
    throw new Error(`Could not run ${program}. Name Compose's program in DOCKER_COMPOSE.`, { cause: error });
  return { text: stdout.replaceAll(root, ''), errors: stderr };
}

function composeSummary({ files, profiles, composeFiles }: FileSet): string[] {
  const options = [
    ...profiles.flatMap((name) => ['--profile', name]),
    ...composeFiles.flatMap((name) => ['-f', name]),
  ];
  const { text, errors } = outputOf(COMPOSE, [...options, 'config', '--format', 'json'], files);
  if (!text) return [`refused: ${errors.trim().split('\n').at(-1)}`];
  // Its output is itself a Compose file, so each $ is doubled.
  const { services = {} } = JSON.parse(text.replaceAll('$$', '$')) as {
    services?: Record<string, Record<string, Value>>;
  };
  return summaryOf(services);
}

let differenceCount = 0;
function compare(title: string, real: string[], ours: string[]): void {
  if (real.join('\n') === ours.join('\n')) return;
  differenceCount++;
  console.log(title);
  for (const line of real.filter((each) => !ours.includes(each))) console.log(`  real: ${line}`);
  for (const line of ours.filter((each) => !real.includes(each)).slice(0, 5)) console.log(`  ours: ${line}`);
}

const projects = Array.from({ length: count }, (_, seed) => {
  const real = composeSummary(fileSetOf(seed));
  compare(`Seed ${seed}`, real, importedSummary(fileSetOf(seed)));
  return real;
});
const outputs = SCRIPTS.map(([dialect, script]) => {
  const { text } = outputOf(dialect, ['-c', script], {});
  compare(`${dialect}: ${script}`, [JSON.stringify(text)], [JSON.stringify(followedOutput(dialect, script))]);
  return text;
});
const recorded = [outputs, ...projects.slice(0, RECORDED_PROJECTS)].map(
  (each) => `${JSON.stringify(each)}\n`,
);
writeFileSync(new URL('recorded.jsonl', import.meta.url), recorded.join(''));
console.log(`${count} projects and ${SCRIPTS.length} scripts: ${differenceCount} differ.`);
process.exitCode = Number(differenceCount > 0);
