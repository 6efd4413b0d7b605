import { readFileSync, writeFileSync } from 'node:fs';
import type { Bytes } from '../../src/sim/bytes.ts';
import type { Episode, Outcome } from './episode.ts';
import { generateEpisode } from './generator.ts';
import type { Player } from './player.ts';

const FILE = new URL('recorded-from-redis.jsonl', import.meta.url);
const EPISODES = 10;
const COMMANDS_PER_EPISODE = 80;
/** An episode with more, such as a dense HyperLogLog, would crowd the others out. */
const MOST_BYTES_PER_EPISODE = 14_500;

export interface Recording {
  startedAtMs: number;
  episode: Episode;
  outcomes: Outcome[];
}

type Heading = Omit<Episode, 'commands'> & { recordedFrom: string; startedAtMs: number };
type Row = [Bytes[], ...Outcome];

/** One line for each command, and a heading and a blank line around each episode. */
export async function recordSample(real: Player, seed: number, version: string): Promise<void> {
  const blocks: string[] = [];
  for (let attempt = 0; blocks.length < EPISODES; attempt++) {
    const episode = generateEpisode(seed + attempt, blocks.length, COMMANDS_PER_EPISODE);
    const { commands, ...settings } = episode;
    const heading: Heading = { recordedFrom: `Redis ${version}`, startedAtMs: Date.now(), ...settings };
    const rows = (await real.play(episode)).map((outcome, index): Row => [commands[index], ...outcome]);
    const block = [heading, ...rows].map((line) => JSON.stringify(line)).join('\n');
    if (Buffer.byteLength(block) <= MOST_BYTES_PER_EPISODE) blocks.push(block);
  }
  writeFileSync(FILE, `${blocks.join('\n\n')}\n`);
}

export function readSample(): Recording[] {
  return readFileSync(FILE, 'utf8')
    .trim()
    .split('\n\n')
    .map((block) => {
      const [{ startedAtMs, protocol, isCramped }, ...rows] = block
        .split('\n')
        .map((line): unknown => JSON.parse(line)) as [Heading, ...Row[]];
      const episode = { protocol, isCramped, commands: rows.map(([args]) => args) };
      return { startedAtMs, episode, outcomes: rows.map(([, ...outcome]) => outcome) };
    });
}
