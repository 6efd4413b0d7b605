import type { Payload } from '../../../sim/host.ts';
import type { BusMessageDescription } from '../inspect-types.ts';
import { formatFlags, PFAIL } from '../nodes/flags.ts';
import { formatRange, type Slots } from '../slots/ranges.ts';
import { ageIn, flagsIn, numberIn, OLDEST_AGE_S } from './entries.ts';
import { BusMessage, Heartbeat } from './messages.ts';

type Fields = BusMessageDescription['fields'];

export function isBusMessage(payload: Payload): payload is BusMessage {
  return payload instanceof BusMessage;
}

/** A ping or pong that carries no suspicion. */
export function isRoutine({ body }: BusMessage): boolean {
  return (
    body instanceof Heartbeat && body.type !== 'meet' && !body.entries.some((entry) => flagsIn(entry) & PFAIL)
  );
}

export function describeBusMessage(message: BusMessage): BusMessageDescription {
  const { type, sizeBytes, sender, holder, body } = message;
  const header: Fields = {
    sender: sender.id,
    flags: formatFlags(message.flags),
    slaveof: holder === sender ? '-' : holder.id,
    currentEpoch: message.currentEpoch,
    configEpoch: holder.configEpoch,
    offset: message.offset,
    slots: formatSlots(holder.slots),
    state: message.isClusterOk ? 'ok' : 'fail',
    myip: message.announcedIp,
    port: sender.port,
    cport: sender.busPort,
    mflags: message.isPaused ? 'PAUSED' : body.type === 'auth-req' && body.isForced ? 'FORCEACK' : '',
  };
  const fields = Object.entries({ ...header, ...bodyFields(message) }).filter(([, value]) => value !== '');
  const gossip = body instanceof Heartbeat ? gossipOf(body) : [];
  return { type, sizeBytes, senderId: sender.id, fields: Object.fromEntries(fields), gossip };
}

function bodyFields({ body, sender }: BusMessage): Fields {
  if (body instanceof Heartbeat) {
    const forgotten = body.forgotten.map(({ id }) => id).join(' ');
    return { shardId: sender.shardId, hostname: sender.hostname, nodename: sender.humanName, forgotten };
  }
  if ('channel' in body) return { channel: body.channel, message: body.message };
  if (body.type === 'fail') return { about: body.subject.id };
  if (body.type !== 'update') return {};
  return {
    about: body.subject.id,
    aboutConfigEpoch: body.subject.configEpoch,
    aboutSlots: formatSlots(body.slots),
  };
}

function gossipOf({ entries, records, sentS, pings }: Heartbeat): BusMessageDescription['gossip'] {
  const timeIn = (entry: number): number => (ageIn(entry) === OLDEST_AGE_S ? 0 : sentS - ageIn(entry));
  const pingsSentS = new Map(pings.map((ping) => [numberIn(ping), timeIn(ping)]));
  return entries.map((entry) => {
    const { id, ip, port, busPort, number } = records[numberIn(entry)];
    return {
      id,
      address: `${ip}:${port}@${busPort}`,
      flags: formatFlags(flagsIn(entry)),
      pingSentS: pingsSentS.get(number) ?? 0,
      pongReceivedS: timeIn(entry),
    };
  });
}

function formatSlots(slots: Slots): string {
  return slots.map(formatRange).join(' ');
}
