import { countOf, formatCount } from '../common/format.ts';
import { defineText } from '../text/text.ts';

export const REPLICATION_TEXT = defineText({
  en: {
    tapes: 'Each server’s place in the stream of writes',
    axis: 'replication offset, in bytes',
    backlog: 'backlog',
    diverged: 'no other server has this',
    noStream: 'No replica has attached, so there is no stream yet.',
    served: (full: number, partial: number) => `syncs served: ${full} full, ${partial} partial`,
    inSync: 'in sync',
    behind: (size: string) => `${size} behind`,
    outOfBacklog: 'too far for the backlog: it will need a full sync',
    linkDown: 'link down',
    otherHistory: 'on another history',
    copying: (size: string) => `full sync: ${size} received`,
    lastSync: { full: 'last sync was full', partial: 'last sync was partial' },
    buffered: (size: string) => `${size} queued for it`,
    more: (count: number) => `and ${countOf(count, 'more replica')}`,
    chartOf: (name: string) => `State of ${name}`,
    tray: 'Acknowledged, then lost',
    lostCount: (count: number) => countOf(count, 'write'),
    noneLost:
      'No write has been lost. A master answers before its replicas have the write, so cut one off with its client and see.',
    lostColumns: ['write', 'from', 'OK from', 'at'],
    earlier: (count: string) => `and ${count} earlier`,
  },
  zh: {
    tapes: '每台服务器在写入流中的位置',
    axis: '复制偏移量（字节）',
    backlog: '积压缓冲区',
    diverged: '其他服务器都没有这段',
    noStream: '还没有从节点连上来，所以还没有复制流。',
    served: (full, partial) => `已提供 ${full} 次全量同步、${partial} 次部分同步`,
    inSync: '已同步',
    behind: (size) => `落后 ${size}`,
    outOfBacklog: '已超出积压缓冲区：需要全量同步',
    linkDown: '连接断开',
    otherHistory: '处在另一条历史上',
    copying: (size) => `全量同步：已收到 ${size}`,
    lastSync: { full: '上次是全量同步', partial: '上次是部分同步' },
    buffered: (size) => `${size} 在排队等它`,
    more: (count) => `还有 ${count} 个从节点`,
    chartOf: (name) => `${name} 的状态`,
    tray: '已确认，随后丢失',
    lostCount: (count) => `${formatCount(count)} 次写入`,
    noneLost: '还没有写入丢失。主节点不等从节点收到就先回复；把它连同客户端一起隔离试试。',
    lostColumns: ['写入', '来自', '确认者', '确认于'],
    earlier: (count) => `更早还有 ${count} 次`,
  },
});

export type ReplicationText = (typeof REPLICATION_TEXT)['en'];
