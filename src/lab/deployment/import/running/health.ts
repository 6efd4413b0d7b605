import type { Words } from '../../words.ts';
import type { Place, Report } from '../report.ts';
import { endpointOf, listedReplicasOf, textOf } from './directory.ts';
import { entriesOf, type Output, valueOf } from './outputs.ts';
import type { PastedNode } from './pasted-nodes.ts';
import { RUNNING } from './reasons.ts';

const TROUBLES_IN_INFO: [field: string, value: string, why: Words][] = [
  ['master_link_status', 'down', RUNNING.linkDown],
  ['loading', '1', RUNNING.loading],
  ['rdb_last_bgsave_status', 'err', RUNNING.cannotSave],
  ['aof_last_write_status', 'err', RUNNING.cannotSave],
  ['sentinel_tilt', '1', RUNNING.tilt],
];
const TROUBLED_FLAG = /^([so]_down|disconnected|failover_in_progress)$/;

/**
 * The lab starts from settings, and so starts healthy unless they are at fault. Trouble that the paste shows may
 * have some other cause, so each sign of it is an unknown.
 */
export function reportTroubles(
  nodes: readonly PastedNode[],
  outputs: readonly Output[],
  report: Report,
): void {
  const unknown = (place: Place, subject: string, why: Words): void =>
    report.add('unknown', place, subject, why);
  for (const node of nodes) {
    for (const [name, value, why] of TROUBLES_IN_INFO) {
      const field = node.info?.fields.get(name);
      if (field?.value === value) unknown(field, `${name}:${value}`, why);
    }
    for (const replica of listedReplicasOf(node).filter(({ parts }) => parts.state !== 'online'))
      unknown(replica.place, `${textOf(replica)} ${replica.parts.state}`, RUNNING.linkDown);
    for (const { place, parts } of entriesOf(node.info, 'master').filter(
      ({ parts }) => parts.status !== 'ok',
    ))
      unknown(place, `${parts.address} ${parts.status}`, RUNNING.seenDown);
    if (node.info && !node.isSentinel && !node.config && node.said('role') === undefined)
      unknown(node.place, 'INFO', RUNNING.noRole);
    if (node.master && node.said('master_link_status') === undefined)
      unknown(node.place, `replicaof ${textOf(node.master)}`, RUNNING.linkUnseen);
    const fork = [...(node.info?.fields.keys() ?? [])].find((name) =>
      /^(dragonfly|garnet|kvrocks)_version$|^mvcc_depth$/.test(name),
    );
    if (fork) unknown(node.place, fork, RUNNING.otherProduct);
  }
  for (const output of outputs) {
    const { kind, place, askedAt, fields } = output;
    if (kind === 'silence')
      unknown({ file: place.file }, askedAt ? textOf(askedAt) : 'redis-cli', RUNNING.silent);
    if (kind === 'noSlaveof' && nodes.some(({ isSentinel }) => isSentinel) && isOfServer(output, nodes))
      unknown(place, 'SLAVEOF', RUNNING.noSlaveof);
    const flag = valueOf(output, 'flags')
      ?.split(',')
      .find((each) => TROUBLED_FLAG.test(each));
    if (flag)
      unknown(fields.get('flags') ?? place, `${textOf(endpointOf(output))} ${flag}`, RUNNING.seenDown);
    else if (valueOf(output, 'master-link-status') === 'err')
      unknown(fields.get('master-link-status') ?? place, textOf(endpointOf(output)), RUNNING.linkDown);
  }
}

function isOfServer({ askedAt }: Output, nodes: readonly PastedNode[]): boolean {
  return nodes.some(
    ({ isSentinel, first }) =>
      !isSentinel && askedAt && first.askedAt && textOf(first.askedAt) === textOf(askedAt),
  );
}
