import type { Payload } from '../../../sim/host.ts';
import type { BusMessageDescription } from '../inspect-types.ts';
import { formatFlags, PFAIL } from '../nodes/flags.ts';
import { formatRange, type Slots } from '../slots/ranges.ts';
import { EntryReader, OLDEST_AGE_S } from './entries.ts';
import { BusMessage, Heartbeat } from './messages.ts';

type Fields = BusMessageDescription['fields'];

export function isBusMessage(payload: Payload): payload is BusMessage {
  return payload instanceof BusMessage;
}

/** A ping or pong that carries no suspicion. */
export function isRoutine({ body }: BusMessage): boolean {
  if (!(body instanceof Heartbeat) || body.type === 'meet') return false;
  const entry = new EntryReader(body.entries);
  while (entry.next()) if (entry.flags & PFAIL) return false;
  return true;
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

function gossipOf({ entries, records, sentS }: Heartbeat): BusMessageDescription['gossip'] {
  const timeOf = (ageS: number): number => (ageS === OLDEST_AGE_S ? 0 : sentS - ageS);
  const gossip = [];
  const entry = new EntryReader(entries);
  while (entry.next()) {
    const { id, ip, port, busPort } = records[entry.number];
    gossip.push({
      id,
      address: `${ip}:${port}@${busPort}`,
      flags: formatFlags(entry.flags),
      pingSentS: timeOf(entry.pingAgeS),
      pongReceivedS: timeOf(entry.pongAgeS),
    });
  }
  return gossip;
}

function formatSlots(slots: Slots): string {
  return slots.map(formatRange).join(' ');
}
