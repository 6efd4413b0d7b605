import { isIpAddress } from '../../../../sim/addresses.ts';
import { labelOf } from '../../../../clients/library/request.ts';
import type { RosterEntry } from '../../../scenario/roster.ts';
import { masterNamesOf } from '../../../scenario/shards.ts';
import { addressIn } from '../../../scenario/wiring.ts';
import { busPortOf } from '../../../world/config-files.ts';
import { say } from '../../words.ts';
import { type Candidate, type Case, forNodes, NO_PRICE, type Remedies } from '../candidate.ts';
import type { Draft } from '../draft.ts';
import { addressOf, containerOf, hostsOf, isFixedIp, networkNamed } from '../node-addresses.ts';

const ANNOUNCEMENTS = ['replica-announce-', 'cluster-announce-', 'announce-'].flatMap((prefix) =>
  ['ip', 'port', 'bus-port'].map((what) => prefix + what),
);
const STATIC_SUBNET = '172.30.0';
const FIRST_STATIC_HOST = 10;

/** For nodes that look for each other in the wrong place, or by a name that can vanish. */
export const ADDRESS_REMEDIES: Remedies = {
  separateNetworks: ({ deployment, finding }) => {
    const [network] = Object.keys(containerOf(deployment.node(finding.nodes[0]))?.networks ?? {});
    const outsiders = deployment.nodes.filter(
      (node) => containerOf(node) && !containerOf(node)?.networks[network],
    );
    return forNodes(outsiders, (names) => ({
      title: say(
        `Put ${names.en} on the network ${networkNamed(network)} too.`,
        `把 ${names.zh} 也加入网络 ${networkNamed(network)}。`,
      ),
      price: say('Everything on that network can then reach them.', '该网络上的其他容器因此也能访问它们。'),
      apply(draft) {
        for (const node of outsiders) {
          const { networks = {} } = containerOf(draft.node(node.name)) ?? {};
          networks[network] = hostsOf(node).filter((host) => !isIpAddress(host));
        }
      },
    }));
  },

  wrongAddress: (given) => {
    const { reason } = given.finding;
    if (reason?.kind === 'startsAsReplica') return promoted(given);
    return reason?.kind === 'misconfigured'
      ? repointed(given)
      : [...withBusPorts(given), ...reannounced(given)];
  },

  masterNamesDiffer: ({ deployment }) => {
    const [name, ...others] = masterNamesOf(deployment.topology);
    const strays = deployment.sentinels.filter(
      ({ monitors }) => others.length === 0 && monitors && !monitors[name],
    );
    return forNodes(strays, (names) => ({
      title: say(
        `Have ${names.en} call the master ${name}, as the others do.`,
        `让 ${names.zh} 与其他哨兵一样，把主节点叫作 ${name}。`,
      ),
      price: say('Clients have to ask for that name.', '客户端必须用这个名字来询问。'),
      apply: (draft) =>
        strays.forEach(
          (node) =>
            (draft.options(node).monitors = { [name]: Object.values(draft.options(node).monitors ?? {})[0] }),
        ),
    }));
  },

  slowResolver: byIpAddress,
  tilt: byIpAddress,
};

/** Without `resolve-hostnames`, a sentinel refuses a config that has a name in it. */
export function resolvingNames({ deployment }: Case): Candidate[] {
  const sentinels = deployment.sentinels.filter(
    (node) =>
      !deployment.isOn(node, 'resolve-hostnames') &&
      deployment.watchesOf(node).some(({ address }) => address && !isIpAddress(addressIn(address).host)),
  );
  return forNodes(sentinels, (names) => ({
    title: say(`Let ${names.en} look names up.`, `允许 ${names.zh} 解析域名。`),
    price: say(
      'A sentinel does nothing else while it waits for the resolver.',
      '哨兵等待解析结果时什么也做不了。',
    ),
    apply: (draft) => draft.set(sentinels, 'resolve-hostnames', 'yes'),
  }));
}

function promoted({ nodes: [master] }: Case): Candidate[] {
  return forNodes([master], (name) => ({
    title: say(`Take the replicaof line out of ${name.en}.`, `去掉 ${name.zh} 的 replicaof 配置。`),
    price: say(
      'It needs a config of its own, if it shares one with its replicas.',
      '如果它与从节点共用配置，就得单独给它一份。',
    ),
    apply({ topology }) {
      const { config, flags } = topology.nodes?.[master.name] ?? {};
      for (const settings of [config, flags]) delete settings?.replicaof;
    },
  }));
}

function repointed({ deployment, finding: { reason } }: Case): Candidate[] {
  const master = reason?.kind === 'misconfigured' && deployment.node(reason.node);
  const address = master && addressOf(master);
  if (!address) return [];
  const [{ host, port }, right] = [address, labelOf(address)];
  const apply = (draft: Draft): void => {
    const isWrong = (written: unknown): boolean => String(written).replace(' ', ':') === reason.address;
    draft.set(
      draft.servers.filter((node) => isWrong(draft.get(node, 'replicaof'))),
      'replicaof',
      `${host} ${port}`,
    );
    const monitors = draft.sentinels
      .flatMap((sentinel) => Object.values(sentinel.monitors ?? {}))
      .filter(({ address }) => isWrong(address));
    for (const monitor of monitors) monitor.address = right;
    if (monitors.length > 0 && !isIpAddress(host)) draft.set(draft.sentinels, 'resolve-hostnames', 'yes');
  };
  const title = say(
    `Write ${right} for ${master.name}, in place of ${reason.address}.`,
    `把 ${master.name} 的地址从 ${reason.address} 改为 ${right}。`,
  );
  return [{ title, price: NO_PRICE, apply }];
}

function withBusPorts({ deployment }: Case): Candidate[] {
  const portsOf = (node: RosterEntry | undefined): Record<string, number> => containerOf(node)?.ports ?? {};
  const isCluster = deployment.topology.mode === 'cluster';
  const closed = deployment.servers.filter((node) => isCluster && Object.keys(portsOf(node)).length === 1);
  return forNodes(closed, (names) => ({
    title: say(
      `Publish the cluster bus's port of ${names.en} too.`,
      `把 ${names.zh} 的集群总线端口也发布出来。`,
    ),
    price: say(
      'The bus has no password, so keep that port behind a firewall.',
      '集群总线没有密码，所以请用防火墙保护这个端口。',
    ),
    apply(draft) {
      for (const ports of closed.map(({ name }) => portsOf(draft.node(name))))
        for (const [outer, inner] of Object.entries(ports))
          ports[busPortOf(Number(outer))] = busPortOf(inner);
    },
  }));
}

function reannounced({ deployment, nodes: sought }: Case): Candidate[] {
  const announcedBy = (node: RosterEntry): string[] =>
    ANNOUNCEMENTS.filter((directive) => deployment.get(node, directive) !== undefined);
  const announcers = sought.filter((node) => announcedBy(node).length > 0);
  const published = deployment.nodes.filter(({ publish }) => publish !== undefined);
  return [
    ...[announcers, deployment.nodes.filter((node) => announcedBy(node).length > 0)].flatMap((nodes) =>
      forNodes(nodes, (names) => ({
        title: say(`Take the announce lines out of ${names.en}.`, `去掉 ${names.zh} 的 announce 配置。`),
        price: say(
          'Others are then told the address that they see, which clients outside that network may not reach.',
          '其他节点会改用它们看到的地址，而该网络之外的客户端可能连不上这个地址。',
        ),
        apply: (draft) =>
          nodes.forEach((node) =>
            announcedBy(node).forEach((directive) => draft.set([node], directive, undefined)),
          ),
      })),
    ),
    ...forNodes(published, (names) => ({
      title: say(`Run ${names.en} on the host's own network.`, `让 ${names.zh} 直接使用主机的网络。`),
      price: say(
        'Two nodes on one host then need different ports.',
        '同一台主机上的节点因此必须使用不同的端口。',
      ),
      apply: (draft) => published.forEach((node) => delete draft.options(node).publish),
    })),
  ];
}

function byIpAddress({ deployment }: Case): Candidate[] {
  if (deployment.topology.addressing !== 'name' && !deployment.servers.some(containerOf)) return [];
  return [
    {
      title: say(
        'Give the servers fixed IP addresses, and have the nodes know each other by those.',
        '给服务器分配固定的 IP 地址，让节点之间改用 IP 地址互相寻找。',
      ),
      price: say(
        'Each server has to keep its address, so a Compose network needs a subnet of its own.',
        '每个服务器都必须保持地址不变，因此 Compose 网络需要指定自己的子网。',
      ),
      apply: useIpAddresses,
    },
  ];
}

function useIpAddresses(draft: Draft): void {
  delete draft.topology.addressing;
  const taken = draft.nodes.filter(containerOf).flatMap(hostsOf).filter(isFixedIp);
  const subnet = taken.at(0)?.replace(/\.\d+$/, '') ?? STATIC_SUBNET;
  let nextHost = FIRST_STATIC_HOST;
  const ipFor = (name: string): string => {
    const node = draft.servers.find((each) => containerOf(each) && hostsOf(each).includes(name));
    if (!node || isIpAddress(name)) return name;
    const fixed = hostsOf(node).find(isFixedIp);
    if (fixed) return fixed;
    while (taken.includes(`${subnet}.${nextHost}`)) nextHost++;
    const [ip, { networks = {} } = {}] = [`${subnet}.${nextHost++}`, containerOf(node)];
    const [[network, hosts]] = Object.entries(networks);
    networks[network] = [...hosts.filter((host) => !isIpAddress(host)), ip];
    return ip;
  };
  for (const monitor of draft.sentinels.flatMap(({ monitors = {} }) => Object.values(monitors))) {
    const address = monitor.address && addressIn(monitor.address);
    if (address) monitor.address = `${ipFor(address.host)}:${address.port}`;
  }
  for (const node of draft.nodes) {
    const [upstream, port] = String(draft.get(node, 'replicaof') ?? '').split(' ');
    if (port) draft.set([node], 'replicaof', `${ipFor(upstream)} ${port}`);
    for (const directive of ['replica-announce-ip', 'announce-ip'])
      if (!isIpAddress(String(draft.get(node, directive) ?? '0.0.0.0')))
        draft.set([node], directive, undefined);
  }
  draft.set(draft.sentinels, 'announce-hostnames', undefined);
}
