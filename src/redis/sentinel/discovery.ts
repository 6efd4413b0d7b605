import { isLoopback, LOOPBACK } from '../../sim/addresses.ts';
import { type Bytes, detached } from '../../sim/bytes.ts';
import { isArray, type Reply } from '../protocol/reply.ts';
import type { Instance, Peer } from './instances.ts';
import { type Master, peersWithId } from './master.ts';
import { leadingInteger } from './options.ts';
import type { Sentinel } from './sentinel.ts';

/** Rule 11: sentinels find each other, and spread each new address, through this channel. */
export const HELLO_CHANNEL = '__sentinel__:hello';
/** Eight fields. A pattern takes them apart in half the time that `split` does. */
const HELLO = /^([^,]*),([^,]*),([^,]*),([^,]*),([^,]*),([^,]*),([^,]*),([^,]*)$/;

/** Who we are and where we think the master is, for publishing on that instance. */
export function helloAbout({ address, master, sentinel }: Instance): Bytes {
  const { options, server } = sentinel;
  const ip =
    options['announce-ip'] || (isLoopback(address.ip) ? LOOPBACK : server.host.ipTowards(address.ip));
  const port = options['announce-port'] || server.config.values.port;
  const serving = master.servingAddress;
  const where = `${master.name},${sentinel.addresses.hostOf(serving)},${serving.port},${master.configEpoch}`;
  return `${ip},${port},${sentinel.id},${sentinel.currentEpoch},${where}`;
}

export function hearSubscription(sentinel: Sentinel, reply: Reply): void {
  if (!isArray(reply) || reply[0] !== 'message') return;
  const hello = reply[2];
  if (typeof hello === 'string' && !hello.includes(sentinel.id)) hearHello(sentinel, hello);
}

export function hearHello(sentinel: Sentinel, hello: Bytes): void {
  const fields = HELLO.exec(hello);
  if (!fields) return;
  const [, host, port, id, epoch, name, masterHost, masterPort, configEpoch] = fields;
  const master = sentinel.masters.get(name);
  if (!master) return;
  const peer = meet(master, id, host, leadingInteger(port));
  sentinel.adoptEpoch(leadingInteger(epoch));
  if (!peer) return;
  peer.helloHeardMs = sentinel.nowMs;
  adoptNewerConfig(peer, masterHost, leadingInteger(masterPort), leadingInteger(configEpoch));
}

/** The peer with this id at this address, which replaces any that had only one of the two. */
function meet(master: Master, id: Bytes, host: Bytes, port: number): Peer | undefined {
  const { sentinel } = master;
  const known = master.peerWithId(id);
  if (known && sentinel.addresses.matches(known.address, host, port)) return known;
  if (known) {
    master.removePeer(known);
    master.announce('+sentinel-address-switch', 'notice', `ip ${host} port ${port} for ${id}`);
  } else {
    forgetPeerAt(master, host, port);
  }
  const address = sentinel.addresses.parse(detached(host), port);
  if (typeof address === 'string') return undefined;
  const peer = master.addPeer(detached(id), address);
  if (known) spreadAddress(peer);
  else peer.announce('+sentinel', 'notice');
  sentinel.save();
  return peer;
}

function forgetPeerAt({ peers, sentinel }: Master, host: Bytes, port: number): void {
  const replaced = sentinel.addresses.find(peers, host, port);
  if (!replaced) return;
  replaced.announce('+sentinel-invalid-addr', 'notice');
  for (const peer of peersWithId(sentinel, replaced.name)) peer.master.removePeer(peer);
}

function spreadAddress(moved: Peer): void {
  const others = peersWithId(moved.sentinel, moved.name).filter((peer) => peer !== moved);
  moved.link.close();
  for (const peer of others) peer.address = moved.address;
  if (others.length === 0) return;
  moved.announce('+sentinel-address-update', 'notice', `${others.length} additional matching instances`);
}

/** Rule 9: a higher config epoch is believed at once, whatever this sentinel was doing. */
function adoptNewerConfig(peer: Peer, host: Bytes, port: number, configEpoch: number): void {
  const { master, sentinel } = peer;
  if (configEpoch <= master.configEpoch) return;
  master.configEpoch = configEpoch;
  sentinel.noteChange();
  if (sentinel.addresses.matches(master.address, host, port)) return;
  peer.announce('+config-update-from');
  master.switchTo(detached(host), port);
}
