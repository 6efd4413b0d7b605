import { type Bytes, toText } from '../../sim/bytes.ts';
import { describeBusMessage, isBusMessage } from '../../redis/cluster/inspect.ts';
import { joinWords, quote } from '../../redis/protocol/quoting.ts';
import { ReplyParser } from '../../redis/protocol/reply-parser.ts';
import { isArray, type Reply } from '../../redis/protocol/reply.ts';
import { formatReply } from '../../clients/cli/format-reply.ts';
import type { LabEvent } from '../history/events.ts';
import type { MessageKind, MessageWeight } from '../history/message-kinds.ts';
import { markOf, type MessageMark, type RecordedMessage } from '../history/messages.ts';
import type { Names } from '../account/names.ts';
import type { ProbeContext } from './probe.ts';

export interface MessageDetails extends MessageMark {
  /** Under the names that Redis gives them. */
  fields: [name: string, value: string][];
  /** The commands or replies that it holds, or a line per gossip entry. */
  lines: string[];
  /** They tell only of its start. */
  isCutShort: boolean;
}

const MOST_LINES = 60;
const SHOWN_RAW_BYTES = 240;
const QUESTION_FIELDS = ['master ip', 'master port', 'current epoch', 'candidate run id'];
const ANSWER_FIELDS = ['master is down', 'leader run id', 'leader epoch'];

/** One message's real contents. */
export const messageProbe = {
  fromJournal({ history }: ProbeContext, { id }: { id: number }): MessageDetails | false {
    const message = history.messages.find(id);
    if (!message) return false;
    const { fields, lines } = contentsOf(message, history.names);
    const withNames = (text: string): string =>
      text.replace(/\b[\da-f]{40}\b/g, (each) => labelled(each, history.names));
    return {
      ...markOf(message),
      fields: fields.map(([name, value]) => [name, withNames(value)]),
      lines: lines.slice(0, MOST_LINES).map(withNames),
      isCutShort: message.isCutShort === true || lines.length > MOST_LINES,
    };
  },
};

function labelled(id: string, names: Names): string {
  return `${id.slice(0, 8)}…${id in names.all ? ` (${names.ofId(id)})` : ''}`;
}

function contentsOf(
  { payload, kind, isReply, isCutShort }: RecordedMessage,
  names: Names,
): Pick<MessageDetails, 'fields' | 'lines'> {
  if (typeof payload !== 'string') {
    const bus = isBusMessage(payload) ? describeBusMessage(payload) : undefined;
    const fields = Object.entries({ type: bus?.type, ...bus?.fields }).map(
      ([name, value]): [string, string] => [name, String(value)],
    );
    const lines = bus?.gossip.map(
      ({ id, flags, pongReceivedS }) => `${names.ofId(id)} ${flags} pong ${pongReceivedS}`,
    );
    return { fields, lines: lines ?? [] };
  }
  const items = kind === 'snapshot' ? [] : parsed(payload);
  if (items.length === 0)
    return {
      fields: [],
      lines: [
        quote(payload.slice(0, SHOWN_RAW_BYTES)) +
          (isCutShort || payload.length > SHOWN_RAW_BYTES ? '…' : ''),
      ],
    };
  const lines = items.flatMap((item) =>
    (!isReply && isArray(item)
      ? joinWords(item as Bytes[])
      : formatReply(item, kind === 'info' ? 'info' : '')
    ).split('\n'),
  );
  return { fields: items.flatMap((item) => fieldsOf(item, kind)), lines };
}

/** Of one command or reply in a packet. Only a sentinel's question about a master, and its answer, have named fields. */
function fieldsOf(item: Reply, kind: MessageKind): MessageDetails['fields'] {
  if (!isArray(item)) return [];
  const named = (labels: string[], values: readonly Reply[]): MessageDetails['fields'] =>
    labels.map((label, index) => [label, toText(String(values[index] as Bytes | number))]);
  if (kind === 'isDown' || kind === 'askVote')
    return item[1] === 'is-master-down-by-addr' ? named(QUESTION_FIELDS, item.slice(2)) : [];
  return kind === 'saysDown' || kind === 'saysUp' || kind === 'vote' ? named(ANSWER_FIELDS, item) : [];
}

function parsed(bytes: Bytes): Reply[] {
  const parser = new ReplyParser();
  const items: Reply[] = [];
  parser.feed(bytes);
  for (let item = parser.next(); item !== undefined && items.length < MOST_LINES; item = parser.next())
    items.push(item);
  return items;
}

export interface SequenceQuery {
  /** The stretch ends at the playhead. */
  spanMs: number;
  weights: MessageWeight[];
  /** Only what this member sent or received. */
  involving: string | undefined;
}

export interface Sequence {
  /** In order of time. */
  rows: (MessageMark | LabEvent)[];
  /** How many earlier rows of the stretch were left out. */
  omittedCount: number;
}

const MOST_ROWS = 150;

/** Messages and events in one order, for a sequence diagram. */
export const sequenceProbe = {
  fromJournal({ history, nowMs }: ProbeContext, { spanMs, weights, involving }: SequenceQuery): Sequence {
    const { notable, routine } = history.messages;
    const tracks =
      weights.includes('routine') || weights.includes('traffic') ? [notable, routine] : [notable];
    const concerns = (...members: string[]): boolean =>
      involving === undefined || members.includes(involving);
    const messages = tracks
      .flatMap((track) => track.between(nowMs - spanMs, nowMs))
      .filter(({ weight, from, to }) => weights.includes(weight) && concerns(from, to));
    const events = history.events.all
      .between(nowMs - spanMs, nowMs)
      .filter(({ node }) => node === '' || concerns(node))
      // Every node notices that the cluster is down, which would push the messages out of a large one.
      .filter(({ kind, isEcho }) => involving !== undefined || !(isEcho && kind.startsWith('cluster')));
    const rows = [...events, ...messages].sort((a, b) => a.atMs - b.atMs);
    return {
      rows: rows.slice(-MOST_ROWS).map((row) => ('payload' in row ? markOf(row) : row)),
      omittedCount: Math.max(0, rows.length - MOST_ROWS),
    };
  },
};
