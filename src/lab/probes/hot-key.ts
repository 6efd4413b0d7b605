import { isKeyOrCopy } from '../../shared/hot-key.ts';
import { type Bytes, toText } from '../../sim/bytes.ts';
import type { History } from '../history/history.ts';
import type { MemberState } from '../history/member-state.ts';
import { WINDOW_SAMPLES } from '../history/traffic.ts';
import { type Attempt, type HotKey, HotKeyStory } from '../hot-key/story.ts';
import type { Wait } from '../hot-key/wait-log.ts';
import type { ProbeContext } from './probe.ts';
import { strideFor } from './stride.ts';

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
  /** From the top. A server keeps its row while others come and go, as long as all have room. */
  row: number;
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

type Means = Pick<Lane, 'busyShare' | 'answerMs' | 'failuresPerSecond'>;
type BareLane = Omit<Lane, 'row' | keyof Means>;

export interface HotKeyAnswer {
  lanes: Lane[];
  /** Some rows may be empty: those of replicas that nobody reads, and one for a new shard. */
  rowCount: number;
  /** Servers for which there is no room. None has a longer queue than those in `lanes`. */
  omittedCount: number;
  /** For all servers together. Undefined in a busy lab while too few wait to make a jam, and they are not counted. */
  waitingCount: number | undefined;
  /** False far enough in the past, where single requests are forgotten and every queue is given as empty. */
  isRemembered: boolean;
  hot: (Omit<HotKey, 'key'> & { key: string }) | undefined;
  /** A busy server is overloaded by the hot key, or by its work at large. A silent one is not working the queue off. */
  jam: { server: string; cause: 'hotKey' | 'work' | 'silence' } | undefined;
  /** A server that is not running, and whose requests are failing. */
  failingServer: string | undefined;
  /** The replicas that reads of the hot key are going to. */
  hotReplicas: string[];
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
/** Until one has waited this long, many requests to a server with time to spare are just on their way. */
const SILENT_MS = 250;

export const hotKeyProbe = {
  isAnimated: true,
  fromJournal({ history, nowMs }: ProbeContext, _: object): HotKeyAnswer {
    const story = history.recorder(HotKeyStory);
    const { hot, jam, attempt } = story.scenes.at(nowMs) ?? {};
    const waits = story.waits.at(nowMs, nowMs - RECENT_MS);
    const isSampled = waits?.at(-1)?.isSample ?? false;
    const byServer = new Map<string, Wait[]>();
    for (const each of waits ?? []) {
      const wait = isSampled ? { ...each, isOver: true } : each;
      const others = byServer.get(wait.server);
      if (others) others.push(wait);
      else byServer.set(wait.server, [wait]);
    }
    const newcomer = attempt?.kind === 'shard' ? attempt.name : undefined;
    const servers = inRows(history.members.at(nowMs).filter(isServer));
    const all = servers
      .filter(({ name, role }) => role === 'master' || name === newcomer || byServer.has(name))
      .map((state) => laneOf(state, byServer.get(state.name) ?? [], hot?.key, nowMs));
    const weight = ({ name, queue, hotNames }: BareLane): number =>
      name === jam?.server ? Infinity : queue.length > 2 ? queue.length : Math.min(1, hotNames.length);
    const shown = all.toSorted((a, b) => weight(b) - weight(a)).slice(0, MOST_LANES);
    const rows = (servers.length <= MOST_LANES ? servers : all.filter((lane) => shown.includes(lane))).map(
      ({ name }) => name,
    );
    const lanes = shown
      .map((lane) => ({ ...lane, row: rows.indexOf(lane.name), ...meansOf(history, lane.name, nowMs) }))
      .sort((a, b) => a.row - b.row);
    const jammed = waits && lanes.find(({ name }) => name === jam?.server);
    const cause = jammed && causeOf(jammed, byServer.get(jammed.name) ?? [], history, nowMs);
    return {
      lanes,
      rowCount: Math.max(rows.length, rowsWithNewShard(history)),
      omittedCount: all.length - lanes.length,
      waitingCount: isSampled ? undefined : all.reduce((sum, { queue }) => sum + queue.length, 0),
      isRemembered: waits !== undefined,
      hot: hot && { ...hot, key: toText(hot.key) },
      jam: cause && { server: jammed.name, cause },
      failingServer: lanes.find(({ status, failuresPerSecond }) => status !== 'up' && failuresPerSecond > 0)
        ?.name,
      hotReplicas: lanes
        .filter(({ role, status, hotNames }) => role === 'replica' && status === 'up' && hotNames.length > 0)
        .map(({ name }) => name),
      attempt,
    };
  },
};

function isServer({ role }: MemberState): boolean {
  return role !== 'client' && role !== 'sentinel';
}

/** Shard by shard, with the first master between its replicas, whose rows its queue can use while they are empty. */
function inRows(servers: MemberState[]): MemberState[] {
  const shards = [...new Set(servers.map(({ shard }) => shard))].sort(
    (a, b) => (a ?? Infinity) - (b ?? Infinity),
  );
  return shards.flatMap((shard) => {
    const members = servers.filter((server) => server.shard === shard);
    return members.length > 2 ? [members[1], members[0], ...members.slice(2)] : members;
  });
}

/** A small cluster has a row to spare from the start. */
function rowsWithNewShard(history: History): number {
  const first = history.members.at(0).filter(isServer);
  return first.length < MOST_LANES && first.some(({ cluster }) => cluster) ? first.length + 1 : 0;
}

function causeOf(
  { name, status, queue }: Lane,
  waits: Wait[],
  history: History,
  nowMs: number,
): 'hotKey' | 'work' | 'silence' | undefined {
  const busyShare = history.members.statesOf(name)?.at(nowMs)?.server?.busyShare ?? 0;
  if (status !== 'up') return 'silence';
  if (busyShare >= SILENT_SHARE) return queue.otherPlaces.length < queue.length / 2 ? 'hotKey' : 'work';
  return waits.some(({ isOver, beganMs }) => !isOver && beganMs <= nowMs - SILENT_MS) ? 'silence' : undefined;
}

function laneOf(state: MemberState, waits: Wait[], hotKey: Bytes | undefined, nowMs: number): BareLane {
  const { name, role, shard, status, server } = state;
  const isHot = ({ key }: Wait): boolean => hotKey !== undefined && isKeyOrCopy(key, hotKey);
  const latest = waits.filter(({ beganMs }) => beganMs > nowMs - TRAIL.ms);
  const stride = strideFor(latest.length, TRAIL.most);
  const hotReads = waits.filter((wait) => isHot(wait) && !wait.isWrite);
  return {
    name,
    role,
    shard,
    status,
    keyCount: server?.keyCount,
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
function meansOf(history: History, name: string, nowMs: number): Means {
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
