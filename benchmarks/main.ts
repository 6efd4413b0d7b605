// npm run bench [-- CASE…]. Each case runs in a process of its own, against the built package.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import { ENGINE_NAMES, type EngineName } from '../src/shared/engines.ts';
import type { Case, Figure } from './case.ts';

/** Cases such as `labs:valkey-9.1`. The part before the colon names all of them. */
function forEachEngine(
  name: string,
  measure: (engine: EngineName) => Promise<Figure[]>,
): Record<string, Case> {
  return Object.fromEntries(ENGINE_NAMES.map((engine) => [`${name}:${engine}`, () => measure(engine)]));
}

/** Each is loaded alone, so that the tools of the others take no part in its memory. */
const CASES: Record<string, Case> = {
  ...forEachEngine('labs', async (engine) => (await import('./simulation.ts')).labs(engine)),
  ...forEachEngine('requests', async (engine) => (await import('./requests.ts')).requests(engine)),
  seeds: async () => (await import('./simulation.ts')).seeds(),
  fixture: async () => (await import('./fixture/case.ts')).fixture(),
  search: async () => (await import('./search.ts')).searches(),
  cores: async () => (await import('./cores.ts')).cores(),
  ...forEachEngine('hundred', async (engine) => (await import('./simulation.ts')).hundred(engine)),
  thousand: async () => (await import('./clusters.ts')).thousand(),
  million: async () => (await import('./simulation.ts')).million(),
  serve: async () => (await import('./serve/case.ts')).served(),
  features: async () => (await import('./features/case.ts')).features(),
  growth: async () => (await import('./growth.ts')).growth(),
  download: async () => (await import('./page/download.ts')).download(),
  page: async () => (await import('./page/playing.ts')).page(),
  views: async () => (await import('./page/playing.ts')).views(),
  pictures: async () => (await import('./page/pictures.ts')).pictures(),
  widgets: async () => (await import('./page/widgets.ts')).widgets(),
  challenges: async () => (await import('./page/challenges.ts')).challenges(),
  pool: async () => (await import('./page/cores.ts')).pageCores(),
  heavy: async () => (await import('./page/steadiness.ts')).heavy(),
  hour: async () => (await import('./page/steadiness.ts')).hour(),
  crowd: async () => (await import('./page/playing.ts')).crowd(),
};

const casesNamed = (name: string): string[] =>
  Object.keys(CASES).filter((each) => [each, each.split(':')[0]].includes(name));

const names = process.argv.slice(2);
if (names[0] === '--child') {
  console.log(JSON.stringify(await CASES[names[1]]()));
} else if (names.some((name) => casesNamed(name).length === 0)) {
  console.error(`The cases are ${Object.keys(CASES).join(', ')}.`);
  process.exitCode = 2;
} else {
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n\n| What | Measured | Target |\n|---|---|---|`,
  );
  for (const name of names.length > 0 ? names.flatMap(casesNamed) : Object.keys(CASES)) {
    const args = [...process.execArgv, '--expose-gc', process.argv[1], '--child', name];
    const output = execFileSync(process.execPath, args, {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    for (const { what, measured, target = '', isMet = true } of JSON.parse(output) as Figure[]) {
      console.log(`| ${what} | ${measured} | ${target}${isMet ? '' : ', **missed**'} |`);
    }
  }
}
