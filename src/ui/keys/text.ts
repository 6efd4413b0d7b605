import { countOf, formatCount } from '../common/format.ts';
import { defineText } from '../text/text.ts';

export const KEYS_TEXT = defineText({
  en: {
    keys: 'Keys',
    search: 'Find keys, as in user:*',
    count: (count: number) => countOf(count, 'key'),
    partial: 'More keys are not shown. Narrow the search to find them.',
    columns: ['key', 'type', 'TTL', 'memory'],
    expired: 'expired',
    down: 'It is not running, so it has no keys. Its files are still there.',
    empty: 'No keys. Try SET greeting hello in the console.',
    noMatch: 'No key matches.',
    disk: 'On its disk',
    unsynced: (size: string) => `${size} not synced`,
    pick: 'Pick a key or a file to look inside.',
    contents: 'Contents',
    length: (count: number, isString: boolean) => countOf(count, isString ? 'byte' : 'element'),
  },
  zh: {
    keys: '键',
    search: '查找键，例如 user:*',
    count: (count) => `${formatCount(count)} 个键`,
    partial: '还有更多键未显示。缩小搜索范围即可找到。',
    columns: ['键', '类型', 'TTL', '内存'],
    expired: '已过期',
    down: '它没有运行，所以没有键。它的文件还在。',
    empty: '没有键。试试在控制台输入 SET greeting hello。',
    noMatch: '没有匹配的键。',
    disk: '它的磁盘',
    unsynced: (size) => `${size} 未同步`,
    pick: '选择一个键或文件，查看其内容。',
    contents: '内容',
    length: (count, isString) => `${formatCount(count)} ${isString ? '字节' : '个元素'}`,
  },
});
