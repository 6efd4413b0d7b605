import type { Tone } from '../../lab/history/event-kinds.ts';
import type { Trouble } from '../../lab/history/troubles.ts';
import {
  countOf,
  formatCount,
  formatBytes,
  formatFineShare,
  formatShare,
  formatTicking,
} from '../common/format.ts';
import { defineText } from '../text/text.ts';
import { ADDRESS_TROUBLE_TEXT, ADDRESS_TROUBLE_TONES } from './address-trouble-text.ts';
import { FILE_NAMES } from '../narration/disk-text.ts';

export type TroubleText = {
  [Kind in Trouble['kind']]: (trouble: Extract<Trouble, { kind: Kind }>, nowMs: number) => string;
};

/** A plain trouble shows only on a card that has nothing else to say. */
export const TROUBLE_TONES: Record<Trouble['kind'], Tone> = {
  outOfMemory: 'fault',
  memoryLow: 'suspicion',
  memoryLimited: 'plain',
  ...ADDRESS_TROUBLE_TONES,
  restartDue: 'fault',
  cannotRun: 'fault',
  mismatch: 'fault',
  diskFull: 'fault',
  refusesWrites: 'fault',
  fileDamaged: 'suspicion',
  diskUsed: 'plain',
  configNotSaved: 'plain',
  crashLoop: 'fault',
  killDue: 'fault',
  probeFailing: 'suspicion',
  unhealthy: 'fault',
  silentLink: 'suspicion',
  awaitedRetry: 'plain',
  packetLoss: 'plain',
};

const fullness = ({ usedBytes, limitBytes }: { usedBytes: number; limitBytes: number }): string =>
  `${formatBytes(usedBytes)} / ${formatBytes(limitBytes)}`;

/** Three or four words each. */
export const TROUBLE_TEXT = defineText<TroubleText>({
  en: {
    outOfMemory: () => 'out of memory',
    memoryLow: (use) => `RAM ${fullness(use)}`,
    memoryLimited: (use) => `RAM ${fullness(use)}`,
    ...ADDRESS_TROUBLE_TEXT.en,
    cannotRun: ({ cause }) =>
      ({
        aof: 'cannot read its AOF',
        rdb: 'cannot read its RDB',
        'nodes.conf': 'bad nodes.conf',
        foreignFormat: 'unknown file format',
        foreignCommand: 'unknown command in AOF',
        cannotWrite: 'could not write',
        readOnlyConfig: 'read-only config',
        noConfig: 'no config file',
      })[cause],
    mismatch: ({ mismatch }) =>
      mismatch.kind === 'diverged'
        ? `lacks ${countOf(mismatch.missingCount, 'write')}`
        : mismatch.kind === 'snapshotRefused' && mismatch.isEmptied
          ? 'emptied, cannot sync'
          : 'cannot sync',
    diskFull: () => 'disk full',
    refusesWrites: () => 'refuses writes',
    fileDamaged: ({ file }) => `${FILE_NAMES.en[file]} damaged`,
    diskUsed: ({ share }) => `disk ${formatShare(share)} used`,
    configNotSaved: ({ configFile }) =>
      ({
        none: 'no config file',
        readOnly: 'read-only config',
        mounted: 'cannot save config',
        regenerated: 'config reset at start',
      })[configFile],
    restartDue: ({ atMs }, nowMs) => `restarts in ${formatTicking(atMs - nowMs)}`,
    crashLoop: () => 'crash loop',
    killDue: ({ atMs }, nowMs) => `to be killed in ${formatTicking(atMs - nowMs)}`,
    probeFailing: ({ count, limit }) => `failed probes: ${count} of ${limit}`,
    unhealthy: () => 'unhealthy',
    silentLink: ({ atMs }, nowMs) => `TCP retries in ${formatTicking(atMs - nowMs)}`,
    awaitedRetry: ({ atMs }, nowMs) => `TCP retries in ${formatTicking(atMs - nowMs)}`,
    packetLoss: ({ share }) => `${formatFineShare(share)} packet loss`,
  },
  zh: {
    ...ADDRESS_TROUBLE_TEXT.zh,
    cannotRun: ({ cause }) =>
      ({
        aof: '无法读取 AOF',
        rdb: '无法读取 RDB',
        'nodes.conf': 'nodes.conf 损坏',
        foreignFormat: '不认识文件格式',
        foreignCommand: 'AOF 里有未知命令',
        cannotWrite: '写盘失败',
        readOnlyConfig: '配置文件只读',
        noConfig: '没有配置文件',
      })[cause],
    mismatch: ({ mismatch }) =>
      mismatch.kind === 'diverged'
        ? `缺少 ${formatCount(mismatch.missingCount)} 次写入`
        : mismatch.kind === 'snapshotRefused' && mismatch.isEmptied
          ? '已清空，无法同步'
          : '无法同步',
    diskFull: () => '磁盘已满',
    refusesWrites: () => '拒绝写入',
    fileDamaged: ({ file }) => `${FILE_NAMES.zh[file]}损坏`,
    diskUsed: ({ share }) => `磁盘已用 ${formatShare(share)}`,
    configNotSaved: ({ configFile }) =>
      ({
        none: '没有配置文件',
        readOnly: '配置文件只读',
        mounted: '无法保存配置',
        regenerated: '启动时重置配置',
      })[configFile],
    outOfMemory: () => '内存耗尽',
    memoryLow: (use) => `内存 ${fullness(use)}`,
    memoryLimited: (use) => `内存 ${fullness(use)}`,
    silentLink: ({ atMs }, nowMs) => `TCP ${formatTicking(atMs - nowMs)} 后重传`,
    awaitedRetry: ({ atMs }, nowMs) => `TCP ${formatTicking(atMs - nowMs)} 后重传`,
    packetLoss: ({ share }) => `丢包 ${formatFineShare(share)}`,
    restartDue: ({ atMs }, nowMs) => `${formatTicking(atMs - nowMs)} 后重启`,
    crashLoop: () => '崩溃循环',
    killDue: ({ atMs }, nowMs) => `${formatTicking(atMs - nowMs)} 后强制结束`,
    probeFailing: ({ count, limit }) => `健康检查失败 ${count}/${limit}`,
    unhealthy: () => '不健康',
  },
});

export function troubleInWords(trouble: Trouble, nowMs: number, text: TroubleText): string {
  return (text[trouble.kind] as (trouble: Trouble, nowMs: number) => string)(trouble, nowMs);
}
