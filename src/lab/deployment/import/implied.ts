import type { Directives } from '../../scenario/fields.ts';
import type { Findings, Instance } from './instance.ts';
import { WHY } from './reasons.ts';

/** These are about one node's own place. */
const NOT_LENT = /^(bind|replicaof|cluster-port|sentinel)$|announce-(ip|port|bus-port|hostname)$/;

/** Nodes that no file describes are taken to be set up like one that is. */
export function lendSettings(nodes: readonly Instance[], { instances, report }: Findings): void {
  const unknown: Instance[] = [];
  const described = instances.filter(({ impliedRole }) => impliedRole === undefined);
  for (const node of nodes.filter(({ impliedRole }) => impliedRole !== undefined)) {
    const alike = described.filter(({ isSentinel }) => isSentinel === node.isSentinel);
    const model = alike.find(({ upstream }) => !upstream === !node.upstream) ?? alike.at(0);
    node.config = { ...(model && lentBy(model, node)), ...node.config };
    node.model = model;
    node.engine = (model ?? described.at(0))?.engine;
    if (model && node.isSentinel) node.monitors = model.monitors;
    // A container's settings say little of a server that runs somewhere else.
    if (model && !model.container) report.add('assumed', node.place, node.label, WHY.copied(model.label));
    else unknown.push(node);
  }
  if (unknown.length > 0)
    report.add('unknown', unknown[0].place, unknown.map(({ label }) => label).join(' '), WHY.implied);
}

function lentBy(model: Instance, node: Instance): Directives {
  const lent = Object.entries({ ...model.config, ...model.flags }).filter(([name]) => !NOT_LENT.test(name));
  const config = Object.fromEntries(lent);
  // A master asks for the password that its replica gives.
  if (model.upstream === node && config.masterauth && !config.user) config.requirepass = config.masterauth;
  return config;
}
