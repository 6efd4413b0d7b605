import { isIpAddress } from '../../../sim/addresses.ts';
import { ADDRESS_WHY } from './address-reasons.ts';
import { type Addresses, isAddress } from './addresses.ts';
import type { Findings, Instance, Setting } from './instance.ts';
import { spelt } from './settings.ts';
import { isLoopbackName } from './site.ts';
import { boundHostsOf } from './sites.ts';

/** The line with which it tells others its `ip`, `port` or `bus-port`. */
export function announcementOf(instance: Instance, what: string): Setting | undefined {
  const prefix = instance.isSentinel ? 'sentinel ' : instance.isClustered ? 'cluster-' : 'replica-';
  const setting = instance.last(`${prefix}announce-${what}`);
  return setting && !/^0?$/.test(setting.values[0]) ? setting : undefined;
}

/** Reads what each node says of its own address. The lines stay as they are, so a wrong one hides its node. */
export function readOwnAddresses(findings: Findings, addresses: Addresses): void {
  const { instances } = findings;
  for (const instance of instances.filter(({ isBridged }) => !isBridged))
    readOnMachine(instance, findings, addresses);
  for (const instance of instances.filter(({ isBridged }) => isBridged))
    readInContainer(instance, findings, addresses);
}

/** Outside a container, an address that differs from its own can only work through NAT, which the files do not show. */
function readOnMachine(instance: Instance, { report }: Findings, addresses: Addresses): void {
  const [ip, port, busPort] = ['ip', 'port', 'bus-port'].map((what) => announcementOf(instance, what));
  const host = ip?.values[0].toLowerCase() ?? '';
  const translated: Setting[] = [];
  if (ip && !isLoopbackName(host) && isAddress(host, 1)) {
    const bound = boundHostsOf(instance);
    if (isIpAddress(host) && bound.length > 0 && !bound.includes(host)) translated.push(ip);
    addresses.assign(instance, { host });
  }
  if (port && Number(port.values[0]) !== instance.port) {
    translated.push(port);
    instance.impliedPort = Number(port.values[0]);
  }
  const ownBusPort = Number(instance.value('cluster-port')) || instance.port + 10_000;
  if (busPort && Number(busPort.values[0]) !== ownBusPort) {
    translated.push(busPort);
    instance.config['cluster-port'] = Number(busPort.values[0]);
  }
  if (instance.isRunning ? instance.site.hosts.length > 0 : translated.length > 0)
    instance.settings = instance.settings.filter(({ name }) => name !== 'bind');
  if (instance.isRunning) return;
  for (const setting of translated) report.add('unknown', setting, spelt(setting), ADDRESS_WHY.translated);
  for (const name of boundHostsOf(instance)) addresses.assign(instance, { host: name });
}

function readInContainer(instance: Instance, { instances, report }: Findings, addresses: Addresses): void {
  const own = { role: 'node', from: instance } as const;
  const bind = instance.last('bind');
  for (const host of boundHostsOf(instance)) {
    const reference = bind && { ...own, host, port: instance.port, place: bind };
    const isOwn = (): boolean =>
      instance.container?.networks.some((each) =>
        [each.address, ...each.names].includes(host.toLowerCase()),
      ) ?? false;
    if (reference && !isOwn() && !(addresses.adopt(instance, reference) && isOwn()))
      report.add('warning', bind, spelt(bind), ADDRESS_WHY.foreignBind);
  }
  const [ip, port] = ['ip', 'port'].map((what) => announcementOf(instance, what));
  const host = ip?.values[0] ?? '';
  const announcedPort = Number(port?.values[0] ?? instance.port);
  if (!ip || !isAddress(host, announcedPort)) return;
  const isOwnOnly = isLoopbackName(host) && instances.some((other) => !other.sharesStackWith(instance));
  const reference = { ...own, host, port: announcedPort, place: ip };
  if (isOwnOnly) return report.add('warning', ip, spelt(ip), ADDRESS_WHY.announcesLoopback);
  if (addresses.adopt(instance, reference)) return;
  if (addresses.mayLeadTo(instance, reference))
    report.add('unknown', ip, spelt(ip), ADDRESS_WHY.mayLeadThere(instance.label));
  else report.add('warning', ip, spelt(ip), ADDRESS_WHY.announcesWrongly(`${host}:${announcedPort}`));
}
