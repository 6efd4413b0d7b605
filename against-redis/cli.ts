import { spawnSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { SECOND } from '../src/sim/time.ts';
import { splitWords } from '../src/redis/protocol/quoting.ts';
import { Run } from '../src/lab/run.ts';
import { readScenario } from '../src/lab/scenario/read.ts';
import { redisProgram, startRedis } from './redis-server.ts';

/** Runs each line with real redis-cli on real servers and with the lab's on its own, and compares what they print. */

const FIRST_PORT = Number(process.argv[2] ?? 7400);
const NAMES = ['m1', 'n1', 'n2', 'n3', 'n4', 'n5'];
const BUS_OFFSET = 50;
const CONFIG = {
  'cluster-node-timeout': '2000',
  maxmemory: '100mb',
  'maxmemory-policy': 'allkeys-lfu',
  'lfu-log-factor': '0',
};
const GOSSIP_SECONDS = 3;

/** `<n1>` is that node's address, `(n1)` its port and `[n1]` its id. m1 is in the lab's cluster already, and is left out. */
const LINES: [line: string, input?: string][] = [
  ['--cluster create <n1> <n2> --cluster-yes'],
  ['--cluster create <n1> <n2> <n3>', 'yes\n'],
  ['--cluster create <n1> <n2> <n3> --cluster-yes'],
  ['set foo bar'],
  ['-c set foo bar'],
  ['-c', 'set a 1\nget foo\nset "open\nmset {b}1 x {b}2 y\nincr {b}1\n'],
  ['-r 3 incr b'],
  [
    '--pipe',
    'RPUSH {b}l 1 2 3\r\nHSET {b}h f v\r\nZADD {b}z 1.5 a 2 b\r\nSADD {b}s x\r\nNOPE\r\nXADD {b}x 1-1 f v\r\n',
  ],
  [
    '-3',
    'hgetall {b}h\nzrange {b}z 0 -1 withscores\nsmembers {b}s\nget {b}no\nxinfo stream {b}x\nhgetall {b}no\n',
  ],
  [
    '',
    'xrange {b}x - +\nlrange {b}no 0 1\nmulti\nincr b\nlrange {b}l 0 -1\nexec\nset {b}u "\\xff\\n"\nget {b}u\n',
  ],
  ['--raw', 'lrange {b}l 0 -1\nget {b}no\nincr {b}l\nxrange {b}x - +\n'],
  ['-3 --raw hgetall {b}h'],
  ['-e incr {b}l'],
  ['-n 1 ping'],
  ['--scan --pattern {b}*'],
  ['--bigkeys'],
  ['--hotkeys'],
  ['--cluster info <n1>'],
  ['--cluster call <n1> dbsize'],
  ['--cluster add-node <n4> <n1>'],
  ['--cluster reshard <n1> --cluster-from all --cluster-to [n4] --cluster-slots 4096 --cluster-yes'],
  ['--cluster add-node <n5> <n1> --cluster-slave --cluster-master-id [n4]'],
  ['--cluster del-node <n1> [n4]'],
  ['cluster setslot 3300 migrating [n2]'],
  ['--cluster check <n1>'],
  ['--cluster fix <n1>'],
  ['-p (n2) cluster setslot 3300 importing [n1]'],
  ['', 'cluster setslot 3300 migrating [n2]\nmigrate 127.0.0.1 (n2) b 0 1000\nget b\n'],
  ['-c get b'],
  ['--cluster fix <n1>'],
  ['-p (n3) cluster setslot 3301 importing [n1]'],
  ['cluster setslot 3301 migrating [n3]'],
  ['--cluster fix <n1>'],
  ['--cluster rebalance <n1>'],
  ['--cluster del-node <n1> [n5]'],
  ['--cluster rebalance <n1> --cluster-weight [n1]=2 [n2]=1.5 [n3]=1 [n4]=0.5 --cluster-simulate'],
  ['--nope'],
];

const portOf = (name: string): number => FIRST_PORT + NAMES.indexOf(name);

/** Ids, the order of nodes and keys, scan progress and the length of a wait differ from run to run. */
function comparable(output: string, ids: Map<string, string>): string[] {
  let text = output.replace(/^(\[[\d.]+%\] |# ).*$/gm, '').replace(/^\.*$/gm, '');
  // The lab shows a piped answer after its question, as if it had been typed.
  text = text.replace(/(?<=to accept\): )(yes)?/g, '\n');
  for (const [name, id] of ids) text = text.replaceAll(id, name).replaceAll(id.slice(0, 8), name);
  return text.split('\n').filter(Boolean).sort();
}

function filled(text: string, ids: Map<string, string>): string {
  return text.replace(/([<([])(n\d)[>)\]]/g, (_, bracket: string, name: string) =>
    bracket === '[' ? (ids.get(name) ?? '') : `${bracket === '<' ? '127.0.0.1:' : ''}${portOf(name)}`,
  );
}

function real(line: string, input = ''): { output: string; status: number | null | undefined } {
  const { stdout, stderr, status } = spawnSync(redisProgram('redis-cli'), splitWords(line) ?? [], {
    input,
    encoding: 'utf8',
    env: { ...process.env, TERM: 'dumb' },
  });
  return { output: `${stdout}\n${stderr}`, status };
}

const topology = { mode: 'cluster', masters: 1, replicas: 0, spares: NAMES.length - 1, config: CONFIG };
const run = new Run(await readScenario({ version: 1, topology }), { firstLoopbackPort: FIRST_PORT });
await run.advanceTo(0);

async function simulated(cli: string, input = ''): Promise<{ output: string; status: number | undefined }> {
  const job = run.world.cli.launch({ cli, input });
  while (job.status === undefined) await run.advanceTo(run.nowNs + SECOND / 10);
  return job;
}

const ids = { real: new Map<string, string>(), lab: new Map<string, string>() };
const directives = Object.entries(CONFIG).flatMap(([name, value]) => [`--${name}`, value]);
for (const name of NAMES.slice(1)) {
  const port = portOf(name);
  await startRedis({
    port,
    args: ['--cluster-enabled', 'yes', '--cluster-port', `${port + BUS_OFFSET}`, ...directives],
  });
  const question = `-h 127.0.0.1 -p ${port} --raw cluster myid`;
  ids.real.set(name, real(question).output.trim());
  ids.lab.set(name, (await simulated(question)).output.trim());
}

let differing = 0;
for (const [line, input = ''] of LINES) {
  const whole = `-h 127.0.0.1 -p (n1) --no-raw ${line}`;
  const results = [
    real(filled(whole, ids.real), filled(input, ids.real)),
    await simulated(filled(whole, ids.lab), filled(input, ids.lab)),
  ];
  const [theirs, ours] = [ids.real, ids.lab].map((each, side) => [
    ...comparable(results[side].output, each),
    `exit ${results[side].status}`,
  ]);
  const isSame = theirs.join() === ours.join();
  const only = (a: string[], b: string[], side: string): string[] =>
    a
      .filter((text) => !b.includes(text))
      .slice(0, 6)
      .map((text) => `    ${side}: ${text.slice(0, 160)}`);
  console.log(
    [
      `${isSame ? 'same   ' : 'DIFFERS'} ${line}`,
      ...only(theirs, ours, 'real'),
      ...only(ours, theirs, 'lab '),
    ].join('\n'),
  );
  if (!isSame) differing++;
  if (!/create|add-node|reshard|fix/.test(line) || results[0].status !== 0) continue;
  await sleep(GOSSIP_SECONDS * 1000);
  await run.advanceTo(run.nowNs + GOSSIP_SECONDS * SECOND);
}
console.log(`${LINES.length - differing} of ${LINES.length} lines print the same and exit alike.`);
process.exit(differing > 0 ? 1 : 0);
