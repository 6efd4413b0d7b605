import type { MemberState } from '../../lab/history/member-state.ts';
import type { Frame } from '../../worker/frame.ts';
import { hasSlots, mastersIn } from '../build/deployment.ts';

export type Advice =
  | 'type'
  | 'addReplica'
  | 'awaitCopy'
  | 'addSentinels'
  | 'awaitSentinels'
  | 'addClient'
  | 'kill'
  | 'addMasters'
  | 'shareSlots'
  | 'awaitCli'
  | 'pointClient'
  | 'watch'
  | 'explore';

interface Advised {
  advice: Advice;
  /** The member that it speaks of. */
  name: string;
}

/** Fewer cannot lose one of their own and still have a majority. */
const VOTERS_NEEDED = 3;

/** What the deployment lacks most before it would survive its master. */
export function adviceFor({ members, scenario, cuts }: Frame, isCliRunning: boolean): Advised {
  const isCluster = scenario.topology.mode === 'cluster';
  const masters = mastersIn(members);
  const about = (advice: Advice, subject = masters.at(0)): Advised => ({ advice, name: subject?.name ?? '' });
  const replicasOf = ({ name }: MemberState): MemberState[] =>
    members.filter(({ follows }) => follows === name);
  const hasWorkingMasters = masters.length > 0 && masters.every(({ status }) => status === 'up');
  if (!hasWorkingMasters) return about('watch');
  const sentinels = members.filter(({ role }) => role === 'sentinel');
  const fixedClient = members.find(({ client }) => client?.kind === 'load' && !client.asksSentinels);
  if (fixedClient && sentinels.length >= VOTERS_NEEDED) return about('pointClient', fixedClient);
  if (cuts.length > 0 || members.some(({ status }) => status !== 'up')) return about('explore');
  const [first] = masters;
  if (members.length === 1 && first.server?.keyCount === 0) return about('type');
  if (isCluster && isCliRunning) return about('awaitCli');
  if (isCluster && masters.length < VOTERS_NEEDED) return about('addMasters');
  if (isCluster && !masters.every(hasSlots)) return about('shareSlots');
  const needed = isCluster ? masters : [first];
  const lonely = needed.find((master) => replicasOf(master).length === 0);
  if (lonely) return about('addReplica', lonely);
  if (!isCluster && sentinels.length < VOTERS_NEEDED) return about('addSentinels');
  const uncopied = needed.find(
    (master) => !replicasOf(master).some(({ replication }) => replication?.master?.isLinkUp),
  );
  if (uncopied) return about('awaitCopy', uncopied);
  const isReady = ({ sentinel }: MemberState): boolean => {
    const watch = sentinel?.masters.at(0);
    return watch !== undefined && watch.replicas.length > 0 && watch.peers.length >= sentinels.length - 1;
  };
  if (!sentinels.every(isReady)) return about('awaitSentinels');
  return about(members.some(({ role }) => role === 'client') ? 'kill' : 'addClient');
}
