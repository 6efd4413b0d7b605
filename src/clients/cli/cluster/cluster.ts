import { type Bytes, toText } from '../../../sim/bytes.ts';
import { formatRange } from '../../../redis/cluster/slots/ranges.ts';
import { type Address, labelOf } from '../../library/request.ts';
import { Failure, type Program } from '../../program.ts';
import type { Shell } from '../shell.ts';
import { Node } from './node.ts';

/** After this many seconds of waiting, and a few more per node, it looks for nodes that are out of reach. */
const PATIENCE_SECONDS = 20;

/** `host:port`, or a node's name. */
export function addressOf(shell: Shell, word: Bytes): Address {
  const [, host = word, port] = /^(.*):(\d+)(?:@\d+)?$/.exec(word) ?? [];
  return shell.terminal.locate(host, port === undefined ? undefined : Number(port));
}

/** The nodes that one run of `--cluster` works on. The first is the one it was pointed at. */
export class Cluster {
  unreachableMasterCount = 0;

  constructor(
    readonly shell: Shell,
    readonly nodes: Node[],
  ) {}

  /** Connects to that node, and to every node it knows. */
  static *discover(shell: Shell, address: Address): Program<Cluster> {
    const entry = yield* Node.open(shell, address);
    const cluster = new Cluster(shell, [entry]);
    for (const { address: peer, flags } of entry.peers) {
      const link = peer.host && peer.port ? yield* shell.tryConnect(peer) : undefined;
      const node = link && new Node(link);
      if (node) yield* node.load();
      if (node && !flags.includes('fail') && !flags.includes('noaddr')) cluster.nodes.push(node);
      else if (!flags.includes('slave')) cluster.unreachableMasterCount++;
    }
    return cluster;
  }

  get masters(): Node[] {
    return this.nodes.filter((node) => node.isMaster);
  }

  replicasOf(master: Node): Node[] {
    return this.nodes.filter((node) => node.masterId === master.id);
  }

  /** By its id, or else by its name or address. */
  find(word: Bytes): Node | undefined {
    const label = labelOf(addressOf(this.shell, word));
    return (
      this.nodes.find(({ id }) => id === word.toLowerCase()) ??
      this.nodes.find((node) => node.label === label)
    );
  }

  masterWithFewestReplicas(except?: Node): Node {
    const masters = this.masters.filter((master) => master !== except);
    if (masters.length === 0) throw new Failure('[ERR] No master is left to replicate.');
    return masters.reduce((a, b) => (this.replicasOf(b).length < this.replicasOf(a).length ? b : a));
  }

  show(nodes = this.nodes, indent = ''): void {
    for (const node of nodes) this.shell.print(node.describe(this.replicasOf(node).length, indent));
  }

  /** Asks each node afresh who serves what. */
  *agrees(): Program<boolean> {
    let first: string | undefined;
    for (const node of this.nodes) {
      const claims = (yield* node.list()).filter(({ slots }) => slots.length > 0);
      const signature = claims
        .map(({ id, slots }) => `${id}:${slots.map(formatRange).join()}`)
        .sort()
        .join('|');
      if ((first ??= signature) !== signature) return false;
    }
    return true;
  }

  *waitToJoin(): Program {
    const { shell } = this;
    const patience = PATIENCE_SECONDS + Math.floor(this.nodes.length * 0.15) + 1;
    yield* shell.sleep(1000);
    shell.print('Waiting for the cluster to join');
    for (let seconds = 1; !(yield* this.agrees()); seconds++) {
      shell.write('.');
      yield* shell.sleep(1000);
      if (seconds % patience === 0) yield* this.warnOfUnreachable();
    }
    shell.print('');
  }

  *confirm(question: string, mustBeAsked = false): Program<boolean> {
    if (!mustBeAsked && this.shell.options.has('--cluster-yes')) return true;
    return (
      toText((yield* this.shell.readLine(`${question} (type 'yes' to accept): `)) ?? '').trim() === 'yes'
    );
  }

  private *warnOfUnreachable(): Program {
    const witnesses = new Map<string, string[]>();
    for (const node of this.nodes) {
      for (const { address, busPort, isLinked, flags } of yield* node.list()) {
        if (isLinked && !flags.includes('handshake')) continue;
        const heading = ` - The port ${busPort} of node ${address.host} may be unreachable from:`;
        witnesses.set(heading, [...(witnesses.get(heading) ?? []), `   ${node.label}`]);
      }
    }
    if (witnesses.size === 0) return;
    const lines = [`\nWarning: ${witnesses.size} node(s) may be unreachable`, ...[...witnesses].flat(2)];
    this.shell.print(lines.join('\n'), 'error');
  }
}
