import type { Restarter } from '../../../../shared/collecting.ts';
import type { SupervisorOptions } from '../../../supervision/schema.ts';
import { linesOf } from '../files.ts';
import type { Findings, Instance } from '../instance.ts';
import { NOWHERE, type Report } from '../report.ts';
import { reportTroubles } from './health.ts';
import { unseenSettingsOf } from './live-settings.ts';
import { Members } from './members.ts';
import { outputsIn } from './outputs.ts';
import { completePasswords } from './passwords.ts';
import { type PastedNode, pastedNodesOf } from './pasted-nodes.ts';
import { RUNNING } from './reasons.ts';

const SYSTEMD_RESTART_MS = 100;
const SUPERVISION: Record<Restarter, SupervisorOptions | undefined> = {
  nothing: undefined,
  systemd: { autoRestart: SYSTEMD_RESTART_MS },
  docker: { supervisor: 'docker' },
  kubernetes: { supervisor: 'kubernetes' },
};

/**
 * Reads a running deployment from the pasted outputs of INFO, CONFIG GET, SENTINEL and CLUSTER NODES. Each process
 * becomes an instance with the settings that a config file would need to start it as it is now.
 */
export function readRunning({ files, instances, options, report }: Findings): void {
  const pastes = files.ofKind('running');
  if (pastes.length === 0) return;
  const outputs = pastes.flatMap((file) => {
    file.isUsed = true;
    const found = outputsIn(files.counted(linesOf(file)));
    if (found.length === 0) report.add('unknown', { file: file.name }, 'redis-cli', RUNNING.unreadable);
    for (const { lines } of found.filter(({ kind }) => kind === 'table'))
      files.all.push({ ...file, kind: 'table', lines, text: lines.map(({ text }) => text).join('\n') });
    return found;
  });
  const nodes = pastedNodesOf(outputs, report);
  reportTroubles(nodes, outputs, report);
  if (nodes.length === 0) return;
  const place = { file: nodes[0].place.file };
  if (instances.length > 0 || files.ofKind('server', 'sentinel').length > 0)
    return report.add('refused', place, 'INFO', RUNNING.describedTwice);
  if (nodes.some(({ isClustered }) => isClustered) && files.ofKind('table').length === 0)
    return report.add('refused', place, 'CLUSTER NODES', RUNNING.noTable);

  const members = new Members(nodes, outputs, report);
  completePasswords(members, report);
  for (const [node, instance] of members.pasted) if (!node.isSentinel) completeServer(node, instance, report);
  const restarter = options.restart ?? (nodes.some(({ first }) => first.pod) ? 'kubernetes' : undefined);
  for (const instance of members.all) instance.restart = SUPERVISION[restarter ?? 'nothing'];
  reportUnseen(members, restarter, report);
  instances.push(...members.all);
}

function completeServer(node: PastedNode, instance: Instance, report: Report): void {
  const unseen = unseenSettingsOf(node);
  if (unseen.length > 0)
    report.add(
      'unknown',
      node.place,
      instance.label,
      node.config ? RUNNING.someSettings(unseen.join(', ')) : RUNNING.noSettings,
    );
  const hasFile = node.said('config_file') !== '';
  const wasReplica = !node.master && /[^0]/.test(node.said('master_replid2') ?? '');
  if (!hasFile && wasReplica && !node.isClustered)
    report.add('unknown', node.place, instance.label, RUNNING.wasReplica);
  if (!hasFile) for (const setting of instance.settings) setting.isFlag = true;
  report.add(
    'assumed',
    NOWHERE,
    hasFile ? 'config_file' : 'config_file ""',
    hasFile ? RUNNING.inFile : RUNNING.asFlags,
  );
}

/** What no command tells. */
function reportUnseen(members: Members, restarter: Restarter | undefined, report: Report): void {
  const { servers, sentinels, pasted } = members;
  const described = servers.filter(({ impliedRole }) => !impliedRole);
  const isDurable = described.length > 0 && described.every((server) => server.value('appendonly') === 'yes');
  const canFailOver = sentinels.length > 0 || described.some(({ isClustered }) => isClustered);
  if (restarter) report.add('assumed', NOWHERE, 'restart', RUNNING.restartedBy[restarter]);
  else if (isDurable && canFailOver) report.add('assumed', NOWHERE, 'restart', RUNNING.notRestarted);
  else report.add('unknown', NOWHERE, 'restart', RUNNING.restartUnknown);
  if (described.length === 0)
    report.add('unknown', [...pasted.keys()][0].place, 'CONFIG GET', RUNNING.noServer);
  if (!canFailOver && servers.length > 1)
    report.add('unknown', NOWHERE, 'SENTINEL MASTERS', RUNNING.noSentinel);
}
