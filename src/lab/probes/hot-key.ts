import { isKeyOrCopy } from '../../shared/hot-key.ts';
import { type Bytes, toText } from '../../sim/bytes.ts';
import type { History } from '../history/history.ts';
import type { MemberState } from '../history/member-state.ts';
import { WINDOW_SAMPLES } from '../history/traffic.ts';
import { type Attempt, type HotKey, HotKeyStory } from '../hot-key/story.ts';
import type { Wait } from '../hot-key/wait-log.ts';
import type { ProbeContext } from './probe.ts';

/** The requests that wait for one server, in the order in which their turn comes. */
export interface Queue {
  length: number;
  /** The places, from 0, of those that are not for the hot key. */
  otherPlaces: number[];
  /** How many have come and gone, so that a request can keep its row while the queue moves up. */
  passed: number;
  /** One of the others, which is followed through the queue. */
  bystander: { place: number; command: string } | undefined;
}

/** One server, and the requests that go to it. */
export interface Lane extends Pick<MemberState, 'name' | 'role' | 'shard' | 'status'> {
  keyCount: number | undefined;
  /** These three are means over the last second and a half. */
  busyShare: number;
  answerMs: number | undefined;
  failuresPerSecond: number;
  queue: Queue;
  /** Some of the latest requests. Each one's age runs from 0 to 1. */
  trail: { age: number; isHot: boolean }[];
  /** The names under which it has lately been asked for the hot key. */
  hotNames: string[];
}

export interface HotKeyAnswer {
  lanes: Lane[];
  /** Servers for which there is no room. None has a longer queue than those in `lanes`. */
  omittedCount: number;
  /** For all servers together. */
  waitingCount: number;
  /** False far enough in the past, where single requests are forgotten and every queue is given as empty. */
  isRemembered: boolean;
  hot: (Omit<HotKey, 'key'> & { key: string }) | undefined;
  /** A busy server is overloaded by the hot key, or by its work at large. A silent one is not working the queue off. */
  jam: { server: string; cause: 'hotKey' | 'work' | 'silence' } | undefined;
  attempt: Attempt | undefined;
}

const MOST_LANES = 6;
const TRAIL = { ms: 600, most: 48 };
/** A replica has a lane, and a server is said to serve the hot key, for this long after a request. */
const RECENT_MS = 1500;
/** The next bystander is the last to have joined the queue before one of these ticks. */
const BYSTANDER_MS = 1200;
const MEAN_WINDOWS = 3;
const SILENT_SHARE = 0.5;

export const hotKeyProbe = {
  isAnimated: true,
  fromJournal({ history, nowMs }: ProbeContext, _: object): HotKeyAnswer {
    const story = history.recorder(HotKeyStory);
    const { hot, jam, attempt } = story.scenes.at(nowMs) ?? {};
    const waits = story.waits.at(nowMs, nowMs - RECENT_MS);
    const byServer = new Map<string, Wait[]>();
    for (const wait of waits ?? []) {
      const others = byServer.get(wait.server);
      if (others) others.push(wait);
      else byServer.set(wait.server, [wait]);
    }
    const newcomer = attempt?.kind === 'shard' ? attempt.name : undefined;
    const all = history.members
      .at(nowMs)
      .filter(
        ({ name, role }) =>
          role === 'master' || name === newcomer || (role !== 'client' && byServer.has(name)),
      )
      .map((state) => laneOf(state, byServer.get(state.name) ?? [], hot?.key, nowMs));
    const weight = ({ name, queue, hotNames }: Lane): number =>
      name === jam?.server ? Infinity : queue.length > 2 ? queue.length : Math.min(1, hotNames.length);
    const lanes = all
      .toSorted((a, b) => weight(b) - weight(a))
      .slice(0, MOST_LANES)
      .sort((a, b) => rankOf(a) - rankOf(b) || all.indexOf(a) - all.indexOf(b))
      .map((lane) => ({ ...lane, ...meansOf(history, lane.name, nowMs) }));
    const jammed = lanes.find(({ name }) => name === jam?.server);
    return {
      lanes,
      omittedCount: all.length - lanes.length,
      waitingCount: all.reduce((sum, { queue }) => sum + queue.length, 0),
      isRemembered: waits !== undefined,
      hot: hot && { ...hot, key: toText(hot.key) },
      jam: jammed && waits && { server: jammed.name, cause: causeOf(jammed, history, nowMs) },
      attempt,
    };
  },
};

function rankOf({ shard, role }: Lane): number {
  return role === 'spare' || shard === undefined
    ? Number.MAX_SAFE_INTEGER
    : 2 * shard + Number(role !== 'master');
}

function causeOf(
  { name, status, queue }: Lane,
  history: History,
  nowMs: number,
): 'hotKey' | 'work' | 'silence' {
  const busyShare = history.members.statesOf(name)?.at(nowMs)?.server?.busyShare ?? 0;
  if (status !== 'up' || busyShare < SILENT_SHARE) return 'silence';
  return queue.otherPlaces.length < queue.length / 2 ? 'hotKey' : 'work';
}

function laneOf(state: MemberState, waits: Wait[], hotKey: Bytes | undefined, nowMs: number): Lane {
  const { name, role, shard, status, server } = state;
  const isHot = ({ key }: Wait): boolean => hotKey !== undefined && isKeyOrCopy(key, hotKey);
  const latest = waits.filter(({ beganMs }) => beganMs > nowMs - TRAIL.ms);
  const stride = 2 ** Math.max(0, Math.ceil(Math.log2(latest.length / TRAIL.most)));
  const hotReads = waits.filter((wait) => isHot(wait) && !wait.isWrite);
  return {
    name,
    role,
    shard,
    status,
    keyCount: server?.keyCount,
    busyShare: 0,
    answerMs: undefined,
    failuresPerSecond: 0,
    queue: queueOf(waits, isHot, nowMs),
    trail: latest
      .filter(({ number }) => number % stride === 0)
      .map((wait) => ({ age: (nowMs - wait.beganMs) / TRAIL.ms, isHot: isHot(wait) })),
    hotNames: [...new Set(hotReads.map(({ key }) => key))].map((key) => toText(key)).sort(),
  };
}

/** Those with a connection are ahead of those that wait for one in their client's pool. */
function queueOf(waits: Wait[], isHot: (wait: Wait) => boolean, nowMs: number): Queue {
  const open = waits.filter(({ isOver }) => !isOver);
  const sent = open.filter(({ sentMs }) => sentMs !== Infinity).sort((a, b) => a.sentMs - b.sentMs);
  const queue = [...sent, ...open.filter(({ sentMs }) => sentMs === Infinity)];
  const otherPlaces: number[] = [];
  queue.forEach((wait, place) => isHot(wait) || otherPlaces.push(place));
  const tickMs = Math.floor(nowMs / BYSTANDER_MS) * BYSTANDER_MS;
  const place = otherPlaces.findLast((each) => queue[each].beganMs <= tickMs) ?? otherPlaces.at(0);
  const bystanderAt = (at: number): Queue['bystander'] => ({
    place: at,
    command: `${queue[at].isWrite ? 'SET' : 'GET'} ${toText(queue[at].key)}`,
  });
  return {
    length: queue.length,
    otherPlaces,
    passed: (waits.at(-1)?.number ?? -1) + 1 - queue.length,
    bystander: place === undefined ? undefined : bystanderAt(place),
  };
}

/** A member's own figures cover half a second, which on a slowed server is only a few requests. */
function meansOf(
  history: History,
  name: string,
  nowMs: number,
): Pick<Lane, 'busyShare' | 'answerMs' | 'failuresPerSecond'> {
  const track = history.members.statesOf(name);
  const times = Array.from(
    { length: MEAN_WINDOWS },
    (_, index) => nowMs - index * WINDOW_SAMPLES * history.intervalMs,
  );
  const states = times.flatMap((atMs) => track?.at(atMs) ?? []);
  const mean = (of: (state: MemberState) => number): number =>
    states.reduce((sum, state) => sum + of(state), 0) / states.length;
  const answersPerSecond = mean(({ rates }) => rates.ok);
  return {
    busyShare: mean(({ server }) => server?.busyShare ?? 0),
    answerMs:
      answersPerSecond > 0
        ? mean(({ rates }) => rates.ok * (rates.latencyMs ?? 0)) / answersPerSecond
        : undefined,
    failuresPerSecond: mean(({ rates }) => rates.failed),
  };
}
