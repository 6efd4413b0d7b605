// The npm scripts that have several parts. `npm run verify -- admin` runs the `admin` part of `verify`,
// and any further arguments go to that part. With no part named, `default` runs.
import { spawnSync } from 'node:child_process';

const page = ['vite build --logLevel warn', 'tsx scripts/json-schema.ts'];
const embed = ['vite build --config vite.embed.config.ts --logLevel warn'];
const node = ['vite build --config vite.node.config.ts --logLevel warn'];
const types = ['tsc -p tsconfig.types.json'];
const everything = [...page, ...embed, ...node, ...types];

/** @type {Record<string, Record<string, string[]>>} */
const TASKS = {
  build: { default: everything, app: [...page, ...embed, ...node], page, embed, node },
  verify: {
    default: ['tsx against-redis/verify/main.ts'],
    long: [...everything, 'vitest run --project long', 'playwright test --project long'],
    admin: ['tsx against-redis/admin/main.ts'],
    cli: ['tsx against-redis/cli.ts'],
    cluster: [...node, 'tsx against-redis/cluster/main.ts'],
    clients: ['tsx against-redis/clients/main.ts'],
    compose: ['tsx against-redis/compose/main.ts'],
    deployments: ['tsx against-redis/deployments/main.ts'],
    export: [...node, 'tsx against-redis/export.ts'],
    lua: ['tsx against-redis/lua.ts'],
    machines: ['tsx against-redis/machines/main.ts'],
    mixing: ['tsx against-redis/mixing.ts'],
    persistence: ['tsx against-redis/persistence.ts'],
    replication: [...node, 'tsx against-redis/replication.ts'],
    running: [...node, 'tsx against-redis/running.ts'],
    truth: ['tsx e2e/truth/main.ts'],
    firefox: [...page, ...embed, 'tsx e2e/other-browsers/main.ts firefox'],
    webkit: [...page, ...embed, 'tsx e2e/other-browsers/main.ts webkit'],
    package: ['tsx e2e/package/main.ts'],
    sites: [...everything, 'tsx e2e/sites/main.ts'],
  },
  fidelity: {
    default: ['tsx against-redis/fidelity/main.ts'],
    eviction: ['tsx against-redis/fidelity/eviction/main.ts'],
    trials: ['tsx against-redis/fidelity/engines/measure.ts'],
    engines: ['tsx against-redis/fidelity/engines/main.ts'],
  },
  soak: {
    commands: ['tsx e2e/soak/commands.ts'],
    lua: ['tsx e2e/soak/lua.ts'],
    memory: ['tsx --expose-gc e2e/soak/memory.ts'],
  },
  bench: { default: [...everything, 'tsx benchmarks/main.ts'] },
  docs: {
    commands: ['vitest run src/redis/admin/docs.test.ts --update'],
    animation: ['tsx e2e/browser/pictures/save-animation.ts'],
    cards: ['tsx e2e/browser/pictures/save-cards.ts'],
    clients: ['tsx e2e/clients/settings.ts'],
    lesson: ['tsx e2e/course/transcript.ts'],
    frames: ['tsx e2e/browser/pictures/save-frames.ts'],
  },
};

const [task, ...words] = process.argv.slice(2);
const parts = TASKS[task];
const isNamed = Object.hasOwn(parts, words[0]);
const commands = parts[isNamed ? words[0] : 'default'];
if (!commands) {
  console.error(`usage: npm run ${task} -- ${Object.keys(parts).join('|')}`);
  process.exit(2);
}

for (const command of commands) {
  const [program, ...args] = command.split(' ');
  if (command === commands.at(-1)) args.push(...words.slice(Number(isNamed)));
  // On Windows the programs in node_modules/.bin are batch files, which only a shell can start.
  const { status } = spawnSync(program, args, { stdio: 'inherit', shell: process.platform === 'win32' });
  if (status !== 0) process.exit(status ?? 1);
}
