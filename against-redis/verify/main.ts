import { Command, InvalidArgumentError } from 'commander';
import { joinWords } from '../../src/redis/protocol/quoting.ts';
import { redisVersion, startRedis } from '../redis-server.ts';
import { type Difference, type Episode, setupOf } from './episode.ts';
import { generateEpisode } from './generator.ts';
import { judge, shrink } from './judge.ts';
import { Player, SERVER_SETTINGS } from './player.ts';
import { recordSample } from './sample.ts';
import { wrap } from './wrapping.ts';

const COMMANDS_PER_EPISODE = 500;

interface Options {
  count: number;
  seed: number;
  differences: number;
  record?: boolean;
}

function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function report(episode: Episode, { ours, theirs }: Difference): void {
  const lines = [...setupOf(episode), ...episode.commands.flatMap(wrap)].map(joinWords);
  console.log(`\n${lines.map((line) => `  ${line}`).join('\n')}\nRedis:    ${theirs}\nRedscope: ${ours}\n`);
}

/** Returns how many episodes differed. */
async function verify(real: Player, { count, seed, differences }: Options): Promise<number> {
  let found = 0;
  let sent = 0;
  for (let index = 0; sent < count && found < differences; index++) {
    const length = Math.min(COMMANDS_PER_EPISODE, count - sent);
    const episode = generateEpisode(seed, index, length);
    sent += length;
    const difference = await judge(real, episode);
    if (!difference) continue;
    found++;
    console.log(`Episode ${index} of seed ${seed} differs. The shortest way found to see it:`);
    report(...(await shrink(real, episode, difference)));
  }
  console.log(
    `${sent.toLocaleString('en')} commands from seed ${seed} against Redis ${redisVersion()}: ${found || 'no'} differences.`,
  );
  return found;
}

async function main(options: Options): Promise<void> {
  const redis = await startRedis({
    args: Object.entries(SERVER_SETTINGS).flatMap(([name, value]) => [`--${name}`, value]),
  });
  const real = await Player.onRealServer(redis.port);
  if (options.record) await recordSample(real, options.seed, redisVersion());
  else if ((await verify(real, options)) > 0) process.exitCode = 1;
  // Leaving ends the server, and the connections with it.
  process.exit();
}

const program = new Command('npm run verify --')
  .description('Compares replies, keyspace events, replication and final data with a real redis-server 7.2.')
  .option('--count <n>', 'commands to generate', wholeNumber, 1_000_000)
  .option('--seed <n>', 'the same seed gives the same commands', wholeNumber, 1)
  .option('--differences <n>', 'stop after this many', wholeNumber, 1)
  .option('--record', 'renew the sample that npm test replays')
  .action(main);

await program.parseAsync().catch((error: Error) => program.error(error.message));
