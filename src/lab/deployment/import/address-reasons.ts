import { say, type Words } from '../words.ts';
import { onlyAddsTrouble, type Reason } from './report.ts';

/** What the report says of addresses, networks and machines. */
export const ADDRESS_WHY = {
  matched: (label: string): Words => say(`Taken to be ${label}.`, `视为 ${label}。`),
  ofMachine: (label: string): Words =>
    say(
      `Taken to be the address of the machine that ${label} runs on, as that port is open there.`,
      `视为 ${label} 所在机器的地址，因为该端口在那台机器上是开放的。`,
    ),
  perhapsMachine: (label: string, host: string): Reason =>
    onlyAddsTrouble(
      say(
        `This reaches ${label} only if its machine has this address, which the files do not say. It is taken to be so. To confirm that, call the host by its address, as with --host ${host}=${label}.`,
        `只有 ${label} 所在的机器拥有这个地址，才能连到它，而文件没有说明这一点。这里假定如此。若要确认，请用该地址为主机命名，例如 --host ${host}=${label}。`,
      ),
    ),
  mayLeadThere: (label: string): Words =>
    say(
      `This does not reach ${label} in the lab, but it may for you, as the files do not give every address of a machine or a container.`,
      `在实验中它连不到 ${label}，但在你的环境中也许可以，因为文件没有给出机器或容器的全部地址。`,
    ),
  ofContainer: (label: string): Words =>
    say(
      `Docker chooses the containers' addresses when it starts them, so this may be any container's. It is taken to be ${label}. Use the service's name, or give it an ipv4_address.`,
      `容器的地址由 Docker 在启动时分配，所以这可能是任何一个容器。这里视为 ${label}。请使用服务名，或为它指定 ipv4_address。`,
    ),
  dockerDesktop: say(
    'Taken to be the machine itself, as in Docker Desktop. On Linux this name needs an extra_hosts line.',
    '视为机器本身，与 Docker Desktop 相同。在 Linux 上，这个名称需要一行 extra_hosts。',
  ),
  ownLoopback: say(
    "Inside a container, loopback is that container itself, so this does not reach the master. Use the service's name.",
    '在容器内，回环地址指向容器自身，因此连不到主节点。请使用服务名。',
  ),
  wrongPort: (label: string, port: number): Words =>
    say(
      `${label} listens on ${port}, so this does not reach it.`,
      `${label} 监听的是 ${port}，因此连不到它。`,
    ),
  otherNetwork: (label: string): Words =>
    say(
      `${label} shares no network with this container, so this does not reach it.`,
      `${label} 与这个容器没有共同的网络，因此连不到它。`,
    ),
  nobodyThere: (label: string): Words =>
    say(
      `No node in these files is at this address, so it does not reach ${label}.`,
      `这些文件中没有节点位于这个地址，因此连不到 ${label}。`,
    ),
  perhapsElsewhere: (label: string): Words =>
    say(
      `No node in these files is at this address. It is taken to be a mistake for ${label}. If another server is there, add its files.`,
      `这些文件中没有节点位于这个地址。这里视为 ${label} 的误写。如果那里另有服务器，请添加它的文件。`,
    ),
  announcesLoopback: say(
    'The other containers will look for it on their own loopback, where it is not.',
    '其他容器会在各自的回环地址上找它，而它并不在那里。',
  ),
  announcesWrongly: (address: string): Words =>
    say(
      `The others will look for it at ${address}, which does not lead to it.`,
      `其他节点会到 ${address} 找它，而这个地址并不通向它。`,
    ),
  oldMeeting: say(
    "Before Redis 7, redis-cli introduces the nodes of a new cluster at their port plus 10000. The lab's uses this announced port, so the cluster may form in one and not in the other.",
    '在 Redis 7 之前，redis-cli 用节点端口加 10000 来让新集群的节点相互认识。实验里的 redis-cli 用的是这个通告端口，因此集群可能在一边能组成，在另一边却不能。',
  ),
  closedBusPort: (port: number): Words =>
    say(
      `Its cluster bus listens on ${port}, which is not published, so the other nodes cannot reach it at this address.`,
      `它的集群总线监听 ${port}，但该端口没有发布，因此其他节点无法通过这个地址连到它。`,
    ),
  translated: say(
    'It announces another address than it listens on. That works only through NAT, which is taken to be set up rightly.',
    '它通告的地址与监听的不同。这只有通过 NAT 才行得通，这里假定 NAT 的设置正确。',
  ),
  foreignBind: say(
    'The container does not have this address, so Redis cannot listen there and exits.',
    '容器没有这个地址，Redis 无法在其上监听，因此退出。',
  ),
  loopbackOnly: say(
    'It listens on loopback alone, so other hosts and containers cannot reach it. Bind an address that they can reach.',
    '它只监听回环地址，其他主机和容器无法连接。请绑定它们能访问的地址。',
  ),
  protectedMode: say(
    'Protected mode is on unless it is turned off, and with no password it turns other hosts away. Set a password, or turn it off.',
    '保护模式默认开启，没有密码时会拒绝其他主机。请设置密码，或关闭保护模式。',
  ),
  lifted: say(
    'Taken as off, as before Redis 7 a bind line lifts it.',
    '视为关闭，因为在 Redis 7 之前，bind 会解除它。',
  ),
  local: say('Its clients are taken to be on its own host.', '假定它的客户端都在同一主机上。'),
  namesNeedResolving: say(
    'Sentinel exits at start with "Can\'t resolve instance hostname". Add "sentinel resolve-hostnames yes", or give an IP address.',
    '哨兵启动时会因 "Can\'t resolve instance hostname" 而退出。请添加 "sentinel resolve-hostnames yes"，或改用 IP 地址。',
  ),
  oldHostnames: (version: string): Words =>
    say(
      `Redis ${version} looks a hostname up once, at start. From 6.2 on, Sentinel refuses to start without "sentinel resolve-hostnames yes".`,
      `Redis ${version} 只在启动时解析一次主机名。从 6.2 起，没有 "sentinel resolve-hostnames yes" 哨兵会拒绝启动。`,
    ),
  oneMachine: say(
    'One Compose file runs on one machine, so these share a host. If you run them on several, say which is where.',
    '一个 Compose 文件运行在一台机器上，因此它们共用一台主机。如果实际分布在多台机器上，请指明各自的位置。',
  ),
  ownHost: say(
    'The files do not say where these run, so each has a host of its own. Change that to match what you run.',
    '文件没有说明它们在哪里运行，因此各占一台主机。请按实际情况修改。',
  ),
  besideData: (host: string): Words =>
    say(
      `Taken to be on ${host}, the one server's host without a sentinel.`,
      `假定位于 ${host}，这是唯一没有哨兵的服务器主机。`,
    ),
  noSuchNode: say('No node has this name.', '没有这个名称的节点。'),
  noSuchHost: say('No host or node has this name.', '没有这个名称的主机或节点。'),
};
