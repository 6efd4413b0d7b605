import type { Bytes } from '../../sim/bytes.ts';
import type { Payload } from '../../sim/host.ts';
import { isBusMessage } from '../../redis/cluster/inspect.ts';

/** How loudly a kind is drawn, and how long it is kept. A `decisive` one slows the player down. */
export const MESSAGE_WEIGHTS = {
  request: 'traffic',
  stream: 'traffic',
  ping: 'routine',
  hello: 'routine',
  info: 'routine',
  ack: 'routine',
  gossip: 'routine',
  lookup: 'routine',
  other: 'routine',
  command: 'notable',
  moved: 'notable',
  ask: 'notable',
  handshake: 'notable',
  snapshot: 'notable',
  meet: 'notable',
  update: 'notable',
  repoint: 'notable',
  manualFailover: 'notable',
  isDown: 'decisive',
  saysDown: 'decisive',
  saysUp: 'decisive',
  fail: 'decisive',
  askVote: 'decisive',
  vote: 'decisive',
  promote: 'decisive',
} as const;

export type MessageKind = keyof typeof MESSAGE_WEIGHTS;
export type MessageWeight = (typeof MESSAGE_WEIGHTS)[MessageKind];

const BUS_KINDS: Record<string, MessageKind> = {
  ping: 'gossip',
  pong: 'gossip',
  meet: 'meet',
  fail: 'fail',
  'auth-req': 'askVote',
  'auth-ack': 'vote',
  update: 'update',
  mfstart: 'manualFailover',
};
const MONITOR_LINE = /^\+\d+\.\d{6} \[/;
const BUS_REPLIES = ['pong', 'auth-ack'];
/** Enough to see every command of a sentinel's longest write. */
const PEEK_BYTES = 400;

/** What a message is, read from the wire and nothing else. `isReply`: it comes from the side that listens. */
export function classify(
  purpose: string,
  payload: Payload,
  isReply: boolean,
): { kind: MessageKind; isReply: boolean } {
  if (typeof payload === 'string')
    return { kind: kindOfBytes(purpose, payload.slice(0, PEEK_BYTES), isReply), isReply };
  const type = isBusMessage(payload) ? payload.type : '';
  return { kind: BUS_KINDS[type] ?? 'other', isReply: BUS_REPLIES.includes(type) };
}

function kindOfBytes(purpose: string, head: Bytes, isReply: boolean): MessageKind {
  if (purpose.startsWith('sentinel'))
    return isReply ? kindOfSentinelReply(head) : kindOfSentinelRequest(head);
  if (purpose === 'replication') return kindOfReplication(head, isReply);
  if (purpose === 'discovery') return 'lookup';
  if (isReply && head.startsWith('-MOVED')) return 'moved';
  if (isReply && head.startsWith('-ASK')) return 'ask';
  // MONITOR's lines come by the thousand, and would crowd out what matters.
  return purpose === 'operator' && !MONITOR_LINE.test(head) ? 'command' : 'request';
}

function kindOfSentinelRequest(head: Bytes): MessageKind {
  if (head.includes('is-master-down-by-addr')) return head.includes('$1\r\n*\r\n') ? 'isDown' : 'askVote';
  if (head.includes('SLAVEOF')) return head.includes('\r\nONE\r\n') ? 'promote' : 'repoint';
  if (head.includes('PUBLISH')) return 'hello';
  return head.includes('INFO') ? 'info' : head.includes('PING') ? 'ping' : 'other';
}

function kindOfSentinelReply(head: Bytes): MessageKind {
  const [, isDown, leader] = /\*3\r\n:([01])\r\n\$\d+\r\n(.)/.exec(head) ?? [];
  if (leader) return leader !== '*' ? 'vote' : isDown === '1' ? 'saysDown' : 'saysUp';
  if (head.includes('# Server')) return 'info';
  return head.includes('+PONG') ? 'ping' : head.includes('hello') || head.startsWith(':') ? 'hello' : 'other';
}

function kindOfReplication(head: Bytes, isFromMaster: boolean): MessageKind {
  if (!isFromMaster) return head.includes('\r\nACK\r\n') || head === '\n' ? 'ack' : 'handshake';
  if (head.startsWith('*'))
    return head.includes('__sentinel__') ? 'hello' : /^\*1\r\n\$4\r\nping/i.test(head) ? 'ping' : 'stream';
  return head === '\n' ? 'other' : /^[+-][A-Z]/.test(head) ? 'handshake' : 'snapshot';
}
