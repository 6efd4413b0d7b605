import { SLOT_COUNT } from '../../../sharding/slots.ts';
import { FAIL, HANDSHAKE, NO_FAILOVER, NO_IP, SUSPECTED } from '../../../redis/cluster/nodes/flags.ts';
import { CorruptLine, type NodeLine, parseNodesFile } from '../../../redis/cluster/nodes/parse.ts';
import { NodeNumbers } from '../../../redis/cluster/nodes/record.ts';
import { countOf } from '../../../redis/cluster/slots/ranges.ts';
import type { Addresses } from './addresses.ts';
import { type Line, linesOf, type SourceFile } from './files.ts';
import type { Findings, Instance } from './instance.ts';
import { INPUT_WHY } from './input-reasons.ts';
import type { Place, Report } from './report.ts';
import { RUNNING } from './running/reasons.ts';

type Row = NodeLine & { place: Place; isMoving: boolean };

/** The members of a cluster, from CLUSTER NODES output or nodes.conf. Of several, the newest counts. */
export function membersFromTable(findings: Findings, addresses: Addresses): Instance[] {
  const { files, report } = findings;
  const epochOf = (rows: Row[]): number => Math.max(...rows.map(({ record }) => record.configEpoch));
  const tables = files.ofKind('table').map((file) => ({ file, rows: rowsOf(file, report) }));
  const [{ file, rows }, ...others] = tables.sort(
    (a, b) => epochOf(b.rows) - epochOf(a.rows) || b.rows.length - a.rows.length,
  );
  for (const other of others.filter((each) => each.file.name !== file.name))
    report.add('notModelled', { file: other.file.name }, 'CLUSTER NODES', INPUT_WHY.otherTable(file.name));

  const slotsAt = ({ record }: Row): number => record.slots[0]?.[0] ?? SLOT_COUNT;
  const byId = new Map<string, Instance>();
  // A table lists its nodes in no order, and the same cluster should give the same scenario.
  const inOrder = rows.toSorted(
    (a, b) => slotsAt(a) - slotsAt(b) || addressOf(a).localeCompare(addressOf(b), 'en', { numeric: true }),
  );
  for (const row of inOrder) {
    const { record, flags, place } = row;
    const hasSlots = record.slots.length > 0;
    if (!hasSlots && flags & (FAIL | HANDSHAKE | NO_IP)) {
      report.add('warning', place, addressOf(row), INPUT_WHY.failedNode);
      continue;
    }
    // A node that has not learnt its own address leaves it out.
    const host =
      record.ip ||
      (rows.every(({ record: { ip } }) => /^(127\.|$)/.test(ip)) ? '' : `node-${record.id.slice(0, 8)}`);
    const node = addresses.resolve({ host, port: record.port || record.tlsPort, role: 'node', place });
    byId.set(record.id, node);
    if (hasSlots) node.slots = record.slots;
    if (flags & NO_FAILOVER) node.config['cluster-replica-no-failover'] = 'yes';
    if (flags & SUSPECTED) report.add('unknown', place, addressOf(row), RUNNING.failing);
    if (row.isMoving) report.add('notModelled', place, addressOf(row), INPUT_WHY.openSlots);
    report.add('used', place, `${addressOf(row)} ${row.masterId ? 'replica' : 'master'}`);
  }
  for (const row of rows) {
    const [node, master] = [byId.get(row.record.id), byId.get(row.masterId ?? '')];
    if (!node || node.slots) continue;
    if (master?.slots) node.upstream = master;
    else report.add('assumed', row.place, addressOf(row), INPUT_WHY.emptyMaster);
    node.isSpare = !node.upstream;
  }
  if (rows.some(({ hadPong }) => hadPong)) keepOrphans([...byId.values()], file, report);
  const uncovered = SLOT_COUNT - countOf(rows.flatMap(({ record }) => record.slots));
  if (uncovered > 0 && rows.length > 0)
    report.add(
      uncovered === SLOT_COUNT ? 'refused' : 'warning',
      { file: file.name },
      'CLUSTER NODES',
      INPUT_WHY.uncovered(uncovered),
    );
  return [...new Set(byId.values())];
}

/** Starting from files, Redis lends a spare replica to a master with none. The running cluster has not, so nor may the lab. */
function keepOrphans(nodes: readonly Instance[], { name }: SourceFile, report: Report): void {
  const counts = nodes
    .filter(({ slots }) => slots)
    .map((master) => nodes.filter(({ upstream }) => upstream === master).length);
  if (!counts.includes(0) || !counts.some((count) => count > 1)) return;
  for (const node of nodes) node.config['cluster-allow-replica-migration'] = 'no';
  report.add('assumed', { file: name }, 'cluster-allow-replica-migration no', INPUT_WHY.orphan);
}

/** A node's file lists only itself until the cluster has been created. */
export function hasTable({ files }: Findings): boolean {
  const tables = files.ofKind('table');
  const isCreated = ({ text }: SourceFile): boolean => /connected\s+\d/i.test(text);
  return tables.some(isCreated) || (tables.length > 0 && files.all.length === tables.length);
}

function addressOf({ record }: Row): string {
  return `${record.ip}:${record.port}`;
}

function rowsOf(file: SourceFile, report: Report): Row[] {
  // redis-cli may print the reply as one quoted string, and newer versions add fields to the address.
  const lines = linesOf(file)
    .flatMap((line) =>
      line.text
        .replace(/^\s*"|"\s*$/g, '')
        .split('\\n')
        .map((text): Line => ({ ...line, text: text.trim().toLowerCase() })),
    )
    .map((line) => ({ ...line, text: line.text.replace(/,(?!tls-port|tcp-port)[\w-]+=[^\s,]*/g, '') }))
    .filter(({ text }) => !/^(#|vars\s|warning: |$)/.test(text));
  try {
    const { lines: parsed } = parseNodesFile(lines.map(({ text }) => text).join('\n'), new NodeNumbers());
    return parsed.map((row, index) => ({
      ...row,
      place: lines[index],
      isMoving: /\[\d+-[<>]/.test(lines[index].text),
    }));
  } catch (error) {
    if (!(error instanceof CorruptLine)) throw error;
    const place = lines.findLast(({ text }) => `${text}\n` === error.message) ?? { file: file.name };
    report.add('refused', place, 'CLUSTER NODES', INPUT_WHY.corruptTable);
    return [];
  }
}
