import { readdirSync, readFileSync } from 'node:fs';
import { Redis } from 'ioredis';
import { benchmarkRate } from '../requests.ts';
import { type Workload, WORKLOADS } from './workloads.ts';

const PIPELINE = 16;
const CONNECTIONS = 10;
const QUICK_CALLS = 8000;
const WARMING_CALLS = 100_000;
const ROUNDS = 3;
const ELEMENTS_IN_COPIES = 200_000;
const BATCH = 1000;

/** As `redis-benchmark` spells its random numbers. */
const padded = (index: number): string => String(index).padStart(12, '0');

/** A server under test, real or ours, holding one key of each type at one size. */
export class Subject {
  readonly client: Redis;
  private size = 0;

  constructor(
    private readonly port: number,
    private readonly pid: number,
  ) {
    this.client = new Redis({ host: '127.0.0.1', port, protocol: 2 });
  }

  async fill(size: number): Promise<void> {
    const { client } = this;
    this.size = size;
    await client.config('SET', 'save', '');
    await client.flushall();
    const add = async (head: string[], wordsOf: (id: string, index: number) => unknown[]): Promise<void> => {
      for (let start = 0; start < size; start += BATCH) {
        const ids = Array.from({ length: Math.min(BATCH, size - start) }, (_, at) => start + at);
        await client.call(head[0], [
          ...head.slice(1),
          ...ids.flatMap((at) => wordsOf(padded(at), at).map(String)),
        ]);
      }
    };
    await add(['MSET'], (id) => [`key:${id}`, 'value', `n:${id}`, 0]);
    await add(['HSET', 'hash'], (id) => [`m${id}`, 'value']);
    await add(['RPUSH', 'list'], (_, index) => [`m${padded((index * 7919) % size)}`]);
    await add(['SADD', 'set'], (id) => [`m${id}`]);
    await add(['SADD', 'other'], (_, index) => [`m${padded(index * 2)}`]);
    await add(['PFADD', 'sketch'], (id) => [`m${id}`]);
    await add(['ZADD', 'zset'], (id) => [id, `m${id}`]);
    await add(['ZADD', 'words'], (id) => [0, `m${id}`]);
    await add(['GEOADD', 'geo'], (id) => [`${id}e-5`, `${id}e-5`, `m${id}`]);
    await client.mset('text', 'x'.repeat(size), 'blank', '\0'.repeat(size));
    const pipeline = client.pipeline();
    for (let index = 0; index < size; index++) pipeline.xadd('stream', `${index}-1`, 'field', 'value');
    for (const group of ['idle', 'busy']) pipeline.xgroup('CREATE', 'stream', group, '0');
    await pipeline.xreadgroup('GROUP', 'busy', 'me', 'STREAMS', 'stream', '>').exec();
    // Otherwise the first command measured would pay for compiling the path that all share.
    for (const workload of WORKLOADS.slice(0, 2)) await this.run(workload, WARMING_CALLS, size);
  }

  /** Calls per second of the server's CPU time, in the best of a few rounds: the first has to compile. */
  async rate(workload: Workload): Promise<number> {
    const { original } = workload;
    const calls = callsFor(workload, this.size);
    const copyCount = original ? ELEMENTS_IN_COPIES / this.size : 0;
    const copies = Array.from({ length: copyCount }, (_, index) => `${original}:${padded(index)}`);
    await this.client.pipeline(copies.map((copy) => ['copy', original, copy])).exec();
    const range = copyCount || this.size;
    let seconds = Infinity;
    for (let round = calls > PIPELINE ? ROUNDS : 1; round > 0; round--) {
      const startSeconds = this.cpuSeconds();
      await this.run(workload, calls, range);
      seconds = Math.min(seconds, this.cpuSeconds() - startSeconds);
    }
    await this.client.del('out', ...copies);
    return (calls * workload.commands.length) / seconds;
  }

  private async run({ commands }: Workload, calls: number, range: number): Promise<void> {
    const depth = Math.min(PIPELINE, calls);
    const options = ['-n', calls, '-P', depth, '-c', Math.min(CONNECTIONS, calls / depth), '-r', range];
    const spelled = (word: string): string =>
      word.replace('%', '__rand_int__').replace('MID', String(this.size / 2));
    await Promise.all(
      commands.map((words) => benchmarkRate(this.port, [...options.map(String), ...words.map(spelled)])),
    );
  }

  /** Of all its threads, so that garbage collection and compiling count. Only Linux tells it this finely. */
  private cpuSeconds(): number {
    const tasks = `/proc/${this.pid}/task`;
    return readdirSync(tasks).reduce(
      (sum, task) => sum + parseInt(readFileSync(`${tasks}/${task}/schedstat`, 'utf8'), 10) / 1e9,
      0,
    );
  }
}

/** A call that walks 100,000 elements takes so long that two are enough. */
function callsFor({ name, order }: Workload, size: number): number {
  if (name === 'PFMERGE') return 800;
  if (!order.startsWith('N') || /^L(INDEX|SET)$/.test(name)) return QUICK_CALLS;
  if (/^(BIT|LCS)/.test(name)) return size > BATCH ? 160 : QUICK_CALLS;
  return size > BATCH ? 2 : 1600;
}
