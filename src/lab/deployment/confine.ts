import type { Directives } from '../scenario/fields.ts';
import type { Topology } from '../scenario/schema.ts';
import { unwired } from '../scenario/unwired.ts';

/** On a real server these reach files, programs or addresses beyond its folder and its loopback port. */
export const OUTWARD_DIRECTIVE = new RegExp(
  '^(dir|include|loadmodule|(log|pid|acl|cluster-config-)file|port|bind.*|unixsocket.*|tls-.*|syslog-.*|daemonize|' +
    'supervised|oom-score-adj.*|enable-(protected-configs|module-command)|(.*-)?announce-.*|' +
    'sentinel|.*-script|deny-scripts-reconfig)$',
  'i',
);

/** A scenario may come from anyone. This is its topology without those directives, or any that `alsoOut` matches. */
export function confined(whole: Topology, alsoOut?: RegExp): { topology: Topology; leftOut: string[] } {
  const topology = unwired(whole);
  const leftOut = new Set<string>(topology === whole ? [] : ['addresses']);
  const isOut = (name: string): boolean => OUTWARD_DIRECTIVE.test(name) || alsoOut?.test(name) === true;
  const inward = (directives: Directives = {}): Directives =>
    Object.fromEntries(Object.entries(directives).filter(([name]) => !(isOut(name) && leftOut.add(name))));
  const cleaned = <T extends Pick<Topology, 'config' | 'sentinelConfig'>>(holder: T): T => ({
    ...holder,
    config: inward(holder.config),
    sentinelConfig: inward(holder.sentinelConfig),
  });
  const nodes = Object.entries(topology.nodes ?? {}).map(
    ([name, { publish, flags, storage, failsAt, attachedLive, ...node }]) => {
      for (const [field, value] of Object.entries({ publish, storage, failsAt, attachedLive }))
        if (value !== undefined) leftOut.add(field);
      return [name, cleaned({ ...node, config: { ...node.config, ...flags } })] as const;
    },
  );
  // A real server would send the lab's names to a real resolver.
  const { addressing, names, proxy, ...rest } = cleaned(topology);
  for (const [field, isUsed] of Object.entries({ addressing: addressing === 'name', names, proxy }))
    if (isUsed) leftOut.add(field);
  return { topology: { ...rest, nodes: Object.fromEntries(nodes) }, leftOut: [...leftOut] };
}
