// npm run bench [-- CASE…]. Each case runs in a process of its own, against the built package.
import { execFileSync } from 'node:child_process';
import { cpus } from 'node:os';
import type { Case, Figure } from './case.ts';
import { thousand } from './clusters.ts';
import { features } from './features/case.ts';
import { growth } from './growth.ts';
import { download } from './page/download.ts';
import { crowd, page, views } from './page/playing.ts';
import { heavy, hour } from './page/steadiness.ts';
import { widgets } from './page/widgets.ts';
import { requests } from './requests.ts';
import { served } from './serve/case.ts';
import { hundred, labs, million, seeds } from './simulation.ts';

const CASES: Record<string, Case> = {
  labs,
  requests,
  seeds,
  hundred,
  thousand,
  million,
  serve: served,
  features,
  growth,
  download,
  page,
  views,
  widgets,
  heavy,
  hour,
  crowd,
};

const names = process.argv.slice(2);
if (names[0] === '--child') {
  console.log(JSON.stringify(await CASES[names[1]]()));
} else if (names.some((name) => !(name in CASES))) {
  console.error(`The cases are ${Object.keys(CASES).join(', ')}.`);
  process.exitCode = 2;
} else {
  console.log(
    `Node ${process.version}, ${cpus().length} × ${cpus()[0].model}\n\n| What | Measured | Target |\n|---|---|---|`,
  );
  for (const name of names.length > 0 ? names : Object.keys(CASES)) {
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
