import { say } from '../words.ts';
import type { Findings } from './instance.ts';

const MANIFEST = /^\s*"?apiVersion"?:\s*"?(v\d|[\w.-]+\/v\d)/m;
/** Keys that the Redis charts in common use have, and that no Compose file has. */
const HELM_VALUES =
  /^(architecture|fullnameOverride|nameOverride|redis-ha|haproxy|sentinel|master|replica):|^\s*(replicaCount|pullPolicy|storageClass):/m;

const GIVE_INSTEAD = say(
  'This is for Kubernetes. Manifests and Helm values are not read, because charts and operators write the real settings only when a pod starts. Give the INFO, CONFIG GET * and SENTINEL MASTERS or CLUSTER NODES output of the running pods instead. The page, or `redscope import --commands kubectl`, has the commands that collect them.',
  '这是 Kubernetes 的文件。清单和 Helm values 不会被读取，因为 chart 和 Operator 要到 Pod 启动时才写出真正的设置。请改为提供运行中各 Pod 的 INFO、CONFIG GET * 以及 SENTINEL MASTERS 或 CLUSTER NODES 输出。页面上或 `redscope import --commands kubectl` 给出了收集它们的命令。',
);

/** A manifest, a chart or a chart's values. */
export function isForKubernetes(path: string, text: string): boolean {
  if (/(\.sh|compose\.ya?ml)$/.test(path) || /^services:/m.test(text)) return false;
  return MANIFEST.test(text) || HELM_VALUES.test(text) || /(^|[/.-])values[^/]*\.ya?ml$/.test(path);
}

/** Beside a Compose file or running nodes they are another deployment, but loose configs may be what they mount. */
export function reportKubernetes({ files, instances, report }: Findings): void {
  const isElsewhere = instances.some(({ container, isRunning }) => container ?? isRunning);
  const hasRedis = instances.length > 0 || files.ofKind('table').length > 0;
  const [file] = files.ofKind('kubernetes').filter(({ isUsed }) => !isUsed);
  if (file)
    report.add(
      isElsewhere ? 'notModelled' : hasRedis ? 'unknown' : 'refused',
      { file: file.name },
      'Kubernetes',
      GIVE_INSTEAD,
    );
}
