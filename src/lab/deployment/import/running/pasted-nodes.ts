import type { Place, Report } from '../report.ts';
import { type Endpoint, type Output, valueOf } from './outputs.ts';
import { RUNNING } from './reasons.ts';

/** What one process answered. Any part may be missing. */
export class PastedNode {
  info: Output | undefined;
  config: Output | undefined;
  table: Output | undefined;
  /** A sentinel's entries of SENTINEL MASTERS. */
  masters: Output[] = [];
  /** Its entries of SENTINEL SENTINELS. */
  peers: Output[] = [];

  constructor(readonly first: Output) {}

  get place(): Place {
    return this.first.place;
  }

  get isSentinel(): boolean {
    const mode = this.said('redis_mode') ?? this.said('server_mode');
    return mode === 'sentinel' || this.said('sentinel_masters') !== undefined || this.masters.length > 0;
  }

  get isClustered(): boolean {
    return this.said('cluster_enabled') === '1' || valueOf(this.config, 'cluster-enabled') === 'yes';
  }

  /** The one that it listens on. */
  get port(): number | undefined {
    return Number(this.said('tcp_port')) || portIn(this.config);
  }

  /** Whom it follows, if it is a replica. */
  get master(): Endpoint | undefined {
    const host = this.said('master_host');
    return host ? { host, port: Number(this.said('master_port')) } : masterIn(this.config);
  }

  /** A field of its INFO. */
  said(name: string): string | undefined {
    return valueOf(this.info, name);
  }
}

function portIn(config: Output | undefined): number | undefined {
  return Number(valueOf(config, 'port')) || Number(valueOf(config, 'tls-port')) || undefined;
}

function masterIn(config: Output | undefined): Endpoint | undefined {
  const [host, port] = (valueOf(config, 'replicaof') ?? valueOf(config, 'slaveof') ?? '').split(' ');
  return host ? { host, port: Number(port) } : undefined;
}

/** Each INFO is a node. The other outputs do not name theirs, so each goes to the first that it fits. */
export function pastedNodesOf(outputs: readonly Output[], report: Report): PastedNode[] {
  const all = nodesWithInfo(outputs.filter(({ kind }) => kind === 'info'));
  let lastSentinel = all.find(({ isSentinel }) => isSentinel);
  for (const output of outputs) {
    const { kind } = output;
    let node = all.find(({ first }) => first === output);
    if (kind === 'sentinel') lastSentinel?.peers.push(output);
    else if (kind === 'config' || kind === 'master' || kind === 'table') {
      node =
        nearest(
          all.filter((each) => fits(output, each)),
          output,
          report,
        ) ?? newNode(output, all);
      if (kind === 'master') node?.masters.push(output);
      else if (node) node[kind] = merged(node[kind], output);
    }
    if (node?.isSentinel) lastSentinel = node;
  }
  // Of a node that was pasted twice, the fuller answers count, or else the later ones.
  const outputCount = ({ config, masters }: PastedNode): number =>
    masters.length + Number(config !== undefined);
  const byRun = all.toSorted((a, b) => outputCount(a) - outputCount(b));
  const kept = new Map(byRun.map((node) => [node.said('run_id') ?? node, node]));
  return all.filter((node) => kept.get(node.said('run_id') ?? node) === node);
}

/** People ask for a section at a time, so a part continues the INFO before it unless it repeats that. */
function nodesWithInfo(parts: readonly Output[]): PastedNode[] {
  const nodes: PastedNode[] = [];
  const hasRole = (info?: Output): boolean =>
    valueOf(info, 'role') !== undefined || valueOf(info, 'sentinel_masters') !== undefined;
  for (const info of parts) {
    const last = nodes.at(-1);
    const hasVersion = info.fields.has('redis_version');
    const repeats =
      (hasRole(info) && hasRole(last?.info)) || (hasVersion && last?.said('redis_version') !== undefined);
    if (last && !repeats && stemOf(last.first) === stemOf(info) && isAskedAlike(last.first, info))
      last.info = merged(last.info, info);
    else if (hasVersion || hasRole(info)) nodes.push(Object.assign(new PastedNode(info), { info }));
  }
  return nodes;
}

function isAskedAlike({ askedAt: here }: Output, { askedAt: there }: Output): boolean {
  return !here || !there || (here.host === there.host && here.port === there.port);
}

function merged(earlier: Output | undefined, output: Output): Output {
  return earlier ? { ...earlier, fields: new Map([...earlier.fields, ...output.fields]) } : output;
}

function newNode(output: Output, all: PastedNode[]): PastedNode | undefined {
  // A few settings with no port among them are too little to be a node, unless there is no other.
  const isWhole = output.kind === 'config' && (all.length === 0 || portIn(output) !== undefined);
  if (output.kind !== 'master' && !isWhole) return undefined;
  all.push(new PastedNode(output));
  return all.at(-1);
}

function fits(output: Output, node: PastedNode): boolean {
  if (!isAskedAlike(output, node.first)) return false;
  if (output.kind === 'master')
    return node.isSentinel && !node.masters.some((each) => valueOf(each, 'name') === valueOf(output, 'name'));
  if (node.isSentinel) return false;
  if (output.kind === 'table') {
    // Only the same file shows that a table is this node's own.
    const isOwn = stemOf(output) === stemOf(node.first);
    const isSlave = output.lines.some(({ text }) => text.includes('myself,slave'));
    return isOwn && !node.table && node.isClustered && isSlave === (node.master !== undefined);
  }
  if ([...output.fields.keys()].some((name) => node.config?.fields.has(name))) return false;
  const port = portIn(output);
  const isWhole = output.fields.has('slaveof') || output.fields.has('replicaof');
  const followsAlike = !isWhole || !node.said('role') || masterIn(output)?.host === node.master?.host;
  return (
    followsAlike &&
    (!port || !node.port || port === node.port || node.port === Number(valueOf(output, 'tls-port')))
  );
}

/** A file's name without the words for what it holds, so that `a/info.txt` and `a/config.txt` are alike. */
function stemOf({ place }: Output): string {
  return place.file
    .toLowerCase()
    .replace(/info|conf(ig)?|get|sentinel|masters|cluster|nodes|\.\w+$|[^a-z\d]/g, '');
}

function nearest(candidates: readonly PastedNode[], output: Output, report: Report): PastedNode | undefined {
  const found = candidates.find(({ first }) => stemOf(first) === stemOf(output));
  const [other] = candidates;
  if (!found && candidates.length > 1)
    report.add(
      'assumed',
      output.place,
      output.kind === 'master' ? 'SENTINEL MASTERS' : 'CONFIG GET',
      RUNNING.pairedWith(other.place.file),
    );
  return found ?? other;
}
