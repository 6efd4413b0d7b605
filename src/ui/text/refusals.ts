import type { Obstacle } from '../../redis/cluster/inspect.ts';
import type { ReplicaFilter } from '../../redis/sentinel/view.ts';
import { defineText } from './text.ts';

/** Why a replica cannot become the master, to follow its name. */
export const UNFIT_TEXT = defineText<Record<ReplicaFilter | Obstacle['kind'], string>>({
  en: {
    down: 'is down',
    disconnected: 'cannot be reached',
    'ping-stale': 'has not answered for 5 s',
    'priority-zero': 'has priority 0',
    'info-stale': 'has not reported lately',
    'link-down-too-long': 'lost its master too long ago',
    noFailoverSetting: 'is set never to fail over',
    masterHasNoSlots: 'has no slots to take over',
    neverSynced: 'has never synced',
    dataTooOld: 'lost its master too long ago',
  },
  zh: {
    down: '已下线',
    disconnected: '无法连接',
    'ping-stale': '已 5 秒未回应',
    'priority-zero': '优先级为 0',
    'info-stale': '近期没有上报信息',
    'link-down-too-long': '与主节点断开太久',
    noFailoverSetting: '被设为不参与故障转移',
    masterHasNoSlots: '没有可接管的槽',
    neverSynced: '从未同步过',
    dataTooOld: '与主节点断开太久',
  },
});
