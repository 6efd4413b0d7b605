import type { Beat } from './beats.ts';
import { type Guess, type Verdict, verdictOn } from './guess.ts';
import type { ChoiceSeen } from './pool.ts';
import type { EvictionRecorder } from './recorder.ts';
import type { ScanPeriod } from './scan-periods.ts';
import type { Story, ToldEviction } from './stories.ts';
import type { Contents, EvictionWatch, Observation } from './watch.ts';

/** What has come of an added key, short of an eviction. `stuck` is stored, over the limit, with no key that may go. */
export type Arrival = 'sent' | 'fitted' | 'overLimit' | 'stuck' | 'refused';

/** Reads are GETs, without a scan's own. */
export interface Reads {
  count: number;
  hitCount: number;
}

export interface LivePlot {
  kind: 'live';
  /** Over the last ten seconds. */
  reads: Reads;
}

export interface ArrivalPlot {
  kind: 'arrival';
  key: string;
  arrival: Arrival;
}

export interface EvictionPlot extends ChoiceSeen, Pick<ToldEviction, 'further' | 'nextCommand'> {
  kind: 'eviction';
  beat: Beat;
  /** How many different keys were sampled. */
  pickedCount: number;
  /** On the user's guess, once the victim is known. */
  verdict: Verdict | undefined;
}

export interface ScanPlot {
  kind: 'scan';
  isOver: boolean;
  /** Since the scan began. */
  reads: Reads;
  /** Of the keys on the shelf, how many a scan brought in. */
  scannedCount: number;
  shelvedCount: number;
  /** By place: the key that was there when the scan began, where that has gone and a scanned key has its place. */
  displaced: (string | undefined)[];
}

/** What the picture shows at the playhead. */
export interface Scene {
  node: string;
  /** Undefined while the server is down. During an eviction's beats, as they were just before it. */
  contents: Contents | undefined;
  isFrozen: boolean;
  plot: LivePlot | ArrivalPlot | EvictionPlot | ScanPlot;
  /** The moment that is on show, if the picture stays on it while the run goes on. */
  heldMs: number | undefined;
  /** The user's guess, if it is about the eviction on show or the next. */
  guess: string | undefined;
}

const RECENT_MS = 10_000;

/** An eviction or a scan stays on show until the next action, or until the user makes a new guess. */
export function sceneAt(
  { stories, scans, watches }: EvictionRecorder,
  watch: EvictionWatch,
  nowMs: number,
  guess: Guess | undefined,
): Scene | undefined {
  const guessMs = guess && guess.atMs <= nowMs ? guess.atMs : -Infinity;
  const [story, scan] = [stories.track.at(nowMs), scans.track.at(nowMs)];
  const answered = stories.track.items.find(({ eviction }) => eviction && revealMs(eviction) > guessMs);
  const isOpen = guessMs > -Infinity && (!answered?.eviction || revealMs(answered.eviction) > nowMs);
  const openGuess = isOpen ? guess?.key : undefined;
  if (story && nowMs < story.untilMs && story.atMs >= (scan?.atMs ?? -Infinity)) {
    const isAnswered = nowMs >= (story.answered?.observation.atMs ?? story.eviction?.before.atMs ?? Infinity);
    const own = (isAnswered && watches.get(story.node ?? '')) || watch;
    const itsGuess = guessMs > -Infinity && answered === story ? guess?.key : openGuess;
    const scene = storyScene(story, own, nowMs, guessMs, itsGuess);
    if (scene) return scene;
  } else if (scan && nowMs < scan.untilMs && guessMs < scan.endMs) {
    const isReplaced = story && story.atMs > scan.endMs;
    const scene = isReplaced ? undefined : scanScene(scan, watch, nowMs);
    if (scene) return scene;
  }
  return liveScene(watch, nowMs, openGuess);
}

function revealMs({ beats }: ToldEviction): number {
  return (beats.find(({ beat }) => beat === 'evict') as { atMs: number }).atMs;
}

function sceneOf(watch: EvictionWatch, { contents, isFrozen }: Observation, plot: Scene['plot']): Scene {
  return { node: watch.name, contents, isFrozen, plot, heldMs: undefined, guess: undefined };
}

function readsBetween(from: Pick<Observation, 'hits'> | undefined, to: Pick<Observation, 'hits'>): Reads {
  return {
    count: to.hits.reads - (from?.hits.reads ?? 0),
    hitCount: to.hits.engine - (from?.hits.engine ?? 0),
  };
}

function liveScene(watch: EvictionWatch, nowMs: number, guess: string | undefined): Scene | undefined {
  const now = watch.observations.at(nowMs);
  if (!now) return undefined;
  const reads = readsBetween(watch.scores.at(Math.max(0, now.atMs - RECENT_MS)), now);
  const isThere = guess !== undefined && now.contents?.shelf.keys.includes(guess);
  return { ...sceneOf(watch, now, { kind: 'live', reads }), guess: isThere ? guess : undefined };
}

function storyScene(
  { key, answered, eviction }: Story,
  watch: EvictionWatch,
  nowMs: number,
  guessMs: number,
  guess: string | undefined,
): Scene | undefined {
  const now = watch.observations.at(nowMs);
  if (!now?.contents) return undefined;
  const current = eviction?.beats.findLast(({ atMs }) => atMs <= nowMs);
  if (eviction && current) {
    const { before, choice, further, nextCommand } = eviction;
    if (guessMs >= revealMs(eviction) || before.generation < now.generation) return undefined;
    const verdict =
      guess !== undefined && nowMs >= revealMs(eviction) ? verdictOn(guess, eviction) : undefined;
    const pickedCount = new Set(choice.sample).size;
    const { beat } = current;
    const plot = { kind: 'eviction', beat, ...choice, pickedCount, further, nextCommand, verdict } as const;
    return { ...sceneOf(watch, before, plot), heldMs: before.atMs, guess };
  }
  if (key === undefined) return undefined;
  if (!answered || nowMs < answered.observation.atMs)
    return { ...sceneOf(watch, now, { kind: 'arrival', key, arrival: 'sent' }), guess };
  const { observation, isRefused } = answered;
  const { isOutOfMemory, isOverLimit } = (observation.contents as Contents).census;
  const arrival = isRefused ? 'refused' : isOutOfMemory ? 'stuck' : isOverLimit ? 'overLimit' : 'fitted';
  const plot = { kind: 'arrival', key, arrival } as const;
  if (arrival === 'refused' || arrival === 'stuck')
    return guessMs >= observation.atMs || observation.generation < now.generation
      ? undefined
      : { ...sceneOf(watch, observation, plot), heldMs: observation.atMs };
  // On a busy server the eviction comes before this beat is over.
  return { ...sceneOf(watch, nowMs < answered.untilMs ? observation : now, plot), guess };
}

function scanScene(scan: ScanPeriod, watch: EvictionWatch, nowMs: number): Scene | undefined {
  const isOver = nowMs >= scan.endMs;
  const before = scan.before.get(watch.name);
  const latest = isOver ? scan.after.get(watch.name) : watch.observations.at(nowMs);
  // Far in the past, the journal may have nothing left from within the scan.
  const now = latest && before && latest.atMs < before.atMs ? before : latest;
  if (!before || !now?.contents) return undefined;
  const { keys, states } = now.contents.shelf;
  const present = new Set(keys);
  const earlier = before.contents?.shelf;
  const displaced = states.map((state, place) =>
    state === 'scanned' && earlier?.states[place] !== 'scanned' && !present.has(earlier?.keys[place])
      ? earlier?.keys[place]
      : undefined,
  );
  const plot = {
    kind: 'scan',
    isOver,
    reads: readsBetween(before, now),
    scannedCount: states.filter((state) => state === 'scanned').length,
    shelvedCount: keys.filter((key) => key !== undefined).length,
    displaced,
  } as const;
  return { ...sceneOf(watch, now, plot), heldMs: isOver ? scan.endMs : undefined };
}
