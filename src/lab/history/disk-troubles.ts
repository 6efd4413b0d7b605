import type { DataFile, ExitCause, FailedWrite } from '../../shared/disks.ts';
import type { NodeOptions } from '../scenario/schema.ts';
import type { Member } from '../world/member.ts';
import { RedisNode } from '../world/redis-node.ts';

export type DiskTrouble =
  | { kind: 'cannotRun'; cause: ExitCause }
  | { kind: 'diskFull' }
  | { kind: 'refusesWrites'; failed: FailedWrite }
  | { kind: 'fileDamaged'; file: DataFile }
  | { kind: 'diskUsed'; share: number }
  | { kind: 'configNotSaved'; configFile: Exclude<NodeOptions['configFile'], 'writable' | undefined> };

export function diskFull(member: Member): DiskTrouble | undefined {
  return member instanceof RedisNode && member.machine.disk.isFull ? { kind: 'diskFull' } : undefined;
}

export function fileTrouble(member: Member): DiskTrouble | undefined {
  if (!(member instanceof RedisNode)) return undefined;
  const { exitCause: cause, failedWrite: failed, damagedFile: file } = member.dataFiles;
  if (cause) return { kind: 'cannotRun', cause };
  if (failed) return { kind: 'refusesWrites', failed };
  return file && { kind: 'fileDamaged', file };
}

/** Nothing is wrong yet, but it explains what may come. */
export function diskRemark(member: Member): DiskTrouble | undefined {
  if (!(member instanceof RedisNode) || !member.isUp) return undefined;
  const { freeBytes, capacityBytes, isFull } = member.machine.disk;
  if (capacityBytes !== Infinity && !isFull)
    return { kind: 'diskUsed', share: 1 - freeBytes / capacityBytes };
  const { configFile = 'writable' } = member.plan;
  return configFile === 'writable' ? undefined : { kind: 'configNotSaved', configFile };
}
