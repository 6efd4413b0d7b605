import type { Bytes } from '../../sim/bytes.ts';
import { joinWords, quote } from '../protocol/quoting.ts';
import { type Address, isSameAddress } from './addresses.ts';
import type { Master } from './master.ts';
import { formatOption, masterDefaults, SENTINEL_DEFAULTS } from './options.ts';
import type { Sentinel } from './sentinel.ts';

/**
 * All that a sentinel remembers across a restart. It keeps the epoch of its vote, but not for whom.
 * A yes-or-no option that the file has `stated` stays there even at its default.
 */
export function savedLines(sentinel: Sentinel, stated: ReadonlySet<string>): Bytes[] {
  const lines = [
    ['myid', sentinel.id],
    ...[...sentinel.masters.values()].flatMap(linesOfMaster),
    ['current-epoch', String(sentinel.currentEpoch)],
    ...changedOptions(sentinel.options, SENTINEL_DEFAULTS, stated),
  ];
  return lines.map(
    (words) => `sentinel ${words[0] === 'announce-ip' ? `announce-ip ${quote(words[1])}` : joinWords(words)}`,
  );
}

function linesOfMaster(master: Master): Bytes[][] {
  const { sentinel, servingAddress } = master;
  const words = (address: Address): Bytes[] => sentinel.addresses.wordsOf(address);
  // Once a replica is promoted, the file has it in the old master's place and the old master in its.
  const replicaAddresses = master.replicas.map(({ address }) =>
    isSameAddress(address, servingAddress) ? master.address : address,
  );
  const lines = [
    ['monitor', ...words(servingAddress), String(master.quorum)],
    ...changedOptions(master.options, masterDefaults(sentinel.periods)),
    ['config-epoch', String(master.configEpoch)],
    ['leader-epoch', String(master.vote.epoch)],
    ...replicaAddresses.map((address) => ['known-replica', ...words(address)]),
    ...master.peers.map((peer) => ['known-sentinel', ...words(peer.address), peer.name]),
    ...[...master.renamings.values()].map(({ from, to }) => ['rename-command', from, to]),
  ];
  return lines.map(([topic, ...values]) => [topic, master.name, ...values]);
}

function changedOptions<Name extends string>(
  options: Record<Name, Bytes | number | boolean>,
  defaults: NoInfer<Record<Name, unknown>>,
  stated?: ReadonlySet<string>,
): Bytes[][] {
  return (Object.keys(options) as Name[])
    .filter(
      (name) => options[name] !== defaults[name] || (typeof options[name] === 'boolean' && stated?.has(name)),
    )
    .map((name) => [name, formatOption(options[name])]);
}
