import { toText } from '../../sim/bytes.ts';
import { toPlain } from '../../redis/protocol/plain.ts';
import { joinWords } from '../../redis/protocol/quoting.ts';
import type { Sending } from '../../clients/app/tally.ts';
import { type AppFigures, busySharesOf, type DatabaseState } from '../app/journal.ts';
import type { Status } from '../history/member-state.ts';
import type { ProbeContext } from './probe.ts';

export interface CacheState {
  /** Over the last moments, and since time 0 (but for false positives: over the last 3 s). */
  recent: AppFigures;
  total: AppFigures;
  database: DatabaseState & {
    status: Status;
    connections: number;
    queueLimit: number;
    restartsInMs: number | undefined;
  };
  servers: { up: number; all: number };
  /** The data nodes. One that is not running has no share. */
  nodes: { name: string; busyShare: number | undefined }[];
  hotTtlMs: number | undefined;
}

export interface SentCommand {
  sender: string;
  /** Since time 0. */
  count: number;
  /** The latest of its kind, with a script shown apart. */
  line: string;
  script: string | undefined;
  reply: string;
}

const RECENT_MS = 400;
/** One absent id that gets by, asked for again and again, would weigh on the rate for ever. */
const FILTER_WINDOW_MS = 3000;
const LONGEST_WORD = 28;
const MOST_WORDS = 8;
const MOST_POINTS = 400;

export const cacheProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: object): CacheState | undefined {
    const journal = history.checkers.app;
    if (!journal) return undefined;
    const [before, now] = journal.endsOf(nowMs - RECENT_MS, nowMs);
    const members = history.members.at(nowMs);
    const { name, options } = journal.tier.database;
    const { status = 'removed', statusSinceMs = 0 } = members.find((member) => member.name === name) ?? {};
    const isRunning = status === 'up' || status === 'paused';
    const shares = busySharesOf(before, now);
    const { falsePositiveRate } = journal.figures(nowMs - FILTER_WINDOW_MS, nowMs);
    return {
      recent: journal.figures(nowMs - RECENT_MS, nowMs),
      total: { ...journal.figures(0, nowMs), falsePositiveRate },
      database: {
        ...now.database,
        ...(!isRunning && { running: 0, waiting: 0, abandoned: 0 }),
        status,
        connections: options.connections,
        queueLimit: options.queue,
        restartsInMs:
          status === 'exited' || status === 'killed'
            ? statusSinceMs + options.autoRestart - nowMs
            : undefined,
      },
      servers: {
        up: members.filter((member) => member.client?.kind === 'app' && member.status === 'up').length,
        all: journal.tier.servers.length,
      },
      nodes: members
        .filter(({ role }) => role === 'master' || role === 'replica')
        .map((node) => ({
          name: node.name,
          busyShare: node.status === 'up' ? (shares.get(node.name) ?? 0) : undefined,
        })),
      hotTtlMs: now.hotTtlMs === undefined ? undefined : Math.max(0, now.hotTtlMs - (nowMs - now.atMs)),
    };
  },
};

/** The figures of each step of time up to the playhead. */
export const cacheSeriesProbe = {
  fromJournal(
    { history, nowMs }: ProbeContext,
    { stepMs }: { stepMs: number },
  ): (AppFigures & { atMs: number })[] {
    const journal = history.checkers.app;
    if (!journal) return [];
    const ends = Array.from(
      { length: Math.min(MOST_POINTS, Math.floor(nowMs / stepMs)) },
      (_, index) => (index + 1) * stepMs,
    );
    return ends
      .map((atMs) => ({ ...journal.figures(atMs - stepMs, atMs), atMs }))
      .filter(({ spanMs }) => spanMs > 0);
  },
};

/** What each part of the application has really sent. */
export const cacheCommandsProbe = {
  fromJournal({ history, nowMs }: ProbeContext, _: object): SentCommand[] {
    const [first, last] = history.checkers.app?.endsOf(0, nowMs) ?? [];
    return (last?.sendings ?? []).map(([sender, sending]) => {
      const earlier = first?.sendings.find(
        ([other, { args }]) => other === sender && args[0] === sending.args[0],
      );
      return { sender, count: sending.count - (earlier?.[1].count ?? 0), ...spelt(sending) };
    });
  },
};

function spelt({ args, reply }: Sending): Pick<SentCommand, 'line' | 'script' | 'reply'> {
  const script = args[0] === 'EVAL' ? args[1] : undefined;
  const words = args
    .slice(0, MOST_WORDS)
    .map((word, index) => (script && index === 1 ? '<script>' : abridged(toText(joinWords([word])))));
  const plain = toPlain(reply);
  const isError = typeof plain === 'object' && plain !== null && !Array.isArray(plain);
  return {
    line: words.join(' ') + (args.length > MOST_WORDS ? ' …' : ''),
    script,
    reply: isError ? `(error) ${plain.error}` : plain === null ? '(nil)' : abridged(String(plain as string)),
  };
}

function abridged(text: string): string {
  return text.length > LONGEST_WORD ? `${text.slice(0, LONGEST_WORD)}…` : text;
}
