import { type Bytes, toText } from '../../../sim/bytes.ts';
import type { Reply } from '../../../redis/protocol/reply.ts';
import { labelOf } from '../../library/request.ts';
import { Failure, type Program } from '../../program.ts';
import type { Shell } from '../shell.ts';
import { check } from './check.ts';
import { addressOf, Cluster } from './cluster.ts';
import { Node } from './node.ts';

export function* addNode(shell: Shell, [newcomerWord, entryWord]: readonly Bytes[]): Program {
  yield* join(shell, newcomerWord, entryWord);
}

export function* join(
  shell: Shell,
  newcomerWord: Bytes,
  entryWord: Bytes,
): Program<{ cluster: Cluster; newcomer: Node }> {
  const [address, entryAddress] = [addressOf(shell, newcomerWord), addressOf(shell, entryWord)];
  shell.print(`>>> Adding node ${labelOf(address)} to cluster ${labelOf(entryAddress)}`, 'heading');
  const cluster = yield* Cluster.discover(shell, entryAddress);
  if (!(yield* check(cluster))) throw new Failure();
  const master = shell.options.has('--cluster-slave') ? masterToFollow(cluster) : undefined;
  const newcomer = yield* Node.open(shell, address);
  yield* newcomer.requireEmpty();
  const [entry] = cluster.nodes;
  cluster.nodes.push(newcomer);
  if (!master) yield* copyFunctions(shell, entry, newcomer);
  shell.print(`>>> Send CLUSTER MEET to node ${newcomer.label} to make it join the cluster.`, 'heading');
  yield* newcomer.meet(entry);
  if (master) {
    yield* cluster.waitToJoin();
    shell.print(`>>> Configure node as replica of ${master.label}.`, 'heading');
    yield* newcomer.cluster('REPLICATE', master.id);
  }
  shell.print('[OK] New node added correctly.', 'success');
  return { cluster, newcomer };
}

function masterToFollow(cluster: Cluster): Node {
  const word = cluster.shell.options.text('--cluster-master-id');
  const master = word === undefined ? cluster.masterWithFewestReplicas() : cluster.find(word);
  if (!master) throw new Failure(`[ERR] No such master ID ${toText(word ?? '')}`);
  if (word === undefined) cluster.shell.print(`Automatically selected master ${master.label}`);
  return master;
}

/** A replica gets them from its master; a new master has nobody to get them from. */
function* copyFunctions(shell: Shell, from: Node, to: Node): Program {
  shell.print('>>> Getting functions from cluster', 'heading');
  const dump = (yield* from.call('FUNCTION', 'DUMP')) as Bytes;
  shell.print(`>>> Send FUNCTION LIST to ${to.label} to verify there is no functions in it`, 'heading');
  if (((yield* to.call('FUNCTION', 'LIST')) as Reply[]).length > 0) {
    throw new Failure(
      '>>> New node already contains functions and can not be added to the cluster. Use FUNCTION FLUSH and try again.',
    );
  }
  shell.print(`>>> Send FUNCTION RESTORE to ${to.label}`, 'heading');
  yield* to.call('FUNCTION', 'RESTORE', dump);
}

export function* deleteNode(shell: Shell, [entryWord, leaverWord]: readonly Bytes[]): Program {
  const entryAddress = addressOf(shell, entryWord);
  shell.print(`>>> Removing node ${toText(leaverWord)} from cluster ${labelOf(entryAddress)}`, 'heading');
  const cluster = yield* Cluster.discover(shell, entryAddress);
  const leaver = cluster.find(leaverWord);
  if (!leaver) throw new Failure(`[ERR] No such node ID ${toText(leaverWord)}`);
  if (leaver.slotCount > 0)
    throw new Failure(`[ERR] Node ${leaver.label} is not empty! Reshard data away and try again.`);
  shell.print('>>> Sending CLUSTER FORGET messages to the cluster...', 'heading');
  for (const node of cluster.nodes) {
    if (node === leaver) continue;
    if (node.masterId === leaver.id) {
      const master = cluster.masterWithFewestReplicas(leaver);
      shell.print(`>>> ${node.label} as replica of ${master.label}`, 'heading');
      yield* node.cluster('REPLICATE', master.id);
    }
    yield* node.cluster('FORGET', leaver.id);
  }
  shell.print('>>> Sending CLUSTER RESET SOFT to the deleted node.', 'heading');
  yield* leaver.cluster('RESET', 'SOFT');
}
