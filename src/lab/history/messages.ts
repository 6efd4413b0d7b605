import { Callee, type Endpoint } from '../../sim/endpoint.ts';
import type { Payload } from '../../sim/host.ts';
import type { Process } from '../../sim/process.ts';
import type { Segment } from '../../sim/segment.ts';
import { Signal } from '../../sim/signal.ts';
import type { Simulation } from '../../sim/simulation.ts';
import { Queue } from '../../sim/queue.ts';
import { type Bytes, detached } from '../../sim/bytes.ts';
import { MILLISECOND, nsToMs } from '../../sim/time.ts';
import { classify, gistOf, MESSAGE_WEIGHTS, type MessageKind, type MessageWeight } from './message-kinds.ts';
import { Track } from './track.ts';
import type { WatchedWrite, WatchedWrites } from './watched-writes.ts';

export interface MessageMark {
  id: number;
  from: string;
  to: string;
  /** When it left. */
  atMs: number;
  arrivalMs: number;
  kind: MessageKind;
  weight: MessageWeight;
  isReply: boolean;
  /** It met a cut or a dark machine, and waits there. */
  isBlocked: boolean;
  sizeBytes: number;
  write?: WatchedWrite;
  /** A sentinel asks again every second, and this says what the last on its connection said. */
  isRepeat?: boolean;
  /** It answers a request for a vote, and the vote has gone to another. */
  isRefusal?: boolean;
}

export interface RecordedMessage extends MessageMark {
  payload: Payload;
  /** Only the start of its bytes is kept. */
  isCutShort?: boolean;
}

const PAYLOAD_BYTES = 8192;
/** Only the latest long payloads are kept at that length, this much of them in all. Older ones keep their start. */
const LONG_PAYLOADS_BYTES = 2_000_000;
const OLD_PAYLOAD_BYTES = 200;
const RUN_ID = /\$40\r\n(\w{40})/;
const KEPT = 30_000;
/** Heartbeats and requests that are older than this are thinned, however few there are. */
const ROUTINE_DETAIL_MS = 5 * 60_000;
/** Requests and replication streams are sampled: each sender has one message recorded in this much time. */
const TRAFFIC_GAP_NS = 40 * MILLISECOND;
/** A large cluster sends more than anyone could look at. */
const MOST_PER_SAMPLE = { routine: 300, notable: 1000 };
/** The search for messages that are still under way goes no further back than this. */
const LONGEST_FLIGHT_MS = 10_000;

/** What crossed the network: all of the protocols' own messages, and a sample of the traffic. */
export class Messages {
  readonly notable = new Track<RecordedMessage>(KEPT);
  readonly routine = new Track<RecordedMessage>(KEPT, undefined, ROUTINE_DETAIL_MS);
  readonly decisiveSent = new Signal<MessageMark>();
  private readonly nextSampleNs = new WeakMap<Process | Endpoint, number>();
  private readonly awaitedReplies = new WeakSet<Endpoint>();
  private readonly lastGists = new WeakMap<Endpoint, string>();
  private readonly longOnes = new Queue<RecordedMessage>();
  private longOnesBytes = 0;
  private allowance = { ...MOST_PER_SAMPLE };
  private longestFlightMs = 0;
  private nextId = 1;

  constructor(
    private readonly simulation: Simulation,
    private readonly watchedWrites: WatchedWrites,
  ) {
    simulation.network.sent.on((segment) => segment.sentNs >= 0 && this.onSent(segment));
  }

  sample(): void {
    this.allowance = { ...MOST_PER_SAMPLE };
  }

  /** Those that were under way at any time from `fromMs` to `toMs`; at most `most` of each weight. */
  during(fromMs: number, toMs: number, most: number): RecordedMessage[] {
    return [this.routine, this.notable].flatMap((track) =>
      track
        .between(fromMs - this.longestFlightMs - 1, toMs)
        .filter((message) => message.arrivalMs >= fromMs)
        .slice(-most),
    );
  }

  find(id: number): RecordedMessage | undefined {
    const isIt = (message: RecordedMessage): boolean => message.id === id;
    return this.notable.items.findLast(isIt) ?? this.routine.items.findLast(isIt);
  }

  private onSent(segment: Segment): void {
    const { from } = segment;
    const isFromListener = from instanceof Callee;
    const write = this.watchedWrites.in(segment);
    if (write) {
      this.keep(this.routine, {
        ...this.describe(segment, isFromListener ? 'stream' : 'request', false),
        write,
      });
      return;
    }
    if (from.purpose === 'client') {
      if (isFromListener ? !this.awaitedReplies.delete(from) : !this.isSampled(from.process, segment)) return;
      if (!isFromListener) this.awaitedReplies.add(from.otherEnd);
    }
    const { kind, isReply } = classify(from.purpose, segment.payload, isFromListener);
    const isData = kind === 'stream' || kind === 'snapshot' || kind === 'slotData';
    if (isData && !this.isSampled(from, segment)) return;
    const weight = MESSAGE_WEIGHTS[kind];
    const shelf = weight === 'routine' || weight === 'traffic' ? 'routine' : 'notable';
    if (this.allowance[shelf]-- <= 0) return;
    const message = this.describe(segment, kind, isReply && !isData);
    if (typeof segment.payload !== 'string') segment.payload.keep?.();
    else if (weight === 'decisive') this.compareWithLast(message, from, gistOf(segment.payload));
    this.keep(this[shelf], message);
    if (weight === 'decisive') this.decisiveSent.emit(message);
  }

  private compareWithLast(message: MessageMark, from: Endpoint, gist: string | undefined): void {
    if (gist === undefined) return;
    if (gist === this.lastGists.get(from)) message.isRepeat = true;
    this.lastGists.set(from, gist);
    const [, candidateId] = RUN_ID.exec(this.lastGists.get(from.otherEnd) ?? '') ?? [];
    if (message.kind === 'vote' && candidateId && !gist.includes(candidateId)) message.isRefusal = true;
  }

  private keep(track: Track<RecordedMessage>, message: RecordedMessage): void {
    track.add(message);
    this.limitPayloads(message);
    this.longestFlightMs = Math.min(
      LONGEST_FLIGHT_MS,
      Math.max(this.longestFlightMs, message.arrivalMs - message.atMs),
    );
  }

  private limitPayloads(latest: RecordedMessage): void {
    if (typeof latest.payload !== 'string' || latest.payload.length <= OLD_PAYLOAD_BYTES) return;
    if (latest.payload.length > PAYLOAD_BYTES) cutShort(latest, PAYLOAD_BYTES);
    this.longOnes.push(latest);
    this.longOnesBytes += latest.payload.length;
    while (this.longOnesBytes > LONG_PAYLOADS_BYTES) {
      const oldest = this.longOnes.shift() as RecordedMessage;
      this.longOnesBytes -= (oldest.payload as Bytes).length;
      cutShort(oldest, OLD_PAYLOAD_BYTES);
    }
  }

  private isSampled(source: Process | Endpoint, { sentNs }: Segment): boolean {
    if (sentNs < (this.nextSampleNs.get(source) ?? 0)) return false;
    this.nextSampleNs.set(source, sentNs + TRAFFIC_GAP_NS);
    return true;
  }

  private describe(
    { from, payload, sentNs, arrivalNs, sizeBytes }: Segment,
    kind: MessageKind,
    isReply: boolean,
  ): RecordedMessage {
    const receiver = from.otherEnd.process;
    return {
      id: this.nextId++,
      from: from.process.name,
      to: receiver.name,
      atMs: nsToMs(Math.max(sentNs, this.simulation.scheduler.nowNs)),
      arrivalMs: nsToMs(arrivalNs),
      kind,
      weight: MESSAGE_WEIGHTS[kind],
      isReply,
      isBlocked: !receiver.machine.isOn || this.simulation.network.cuts.blocks(from.process, receiver),
      sizeBytes,
      payload,
    };
  }
}

function cutShort(message: RecordedMessage, lengthBytes: number): void {
  message.payload = detached((message.payload as Bytes).slice(0, lengthBytes));
  message.isCutShort = true;
}

export function markOf({ payload: _, isCutShort: __, ...mark }: RecordedMessage): MessageMark {
  return mark;
}
