import { countOf, plural } from '../../../shared/counts.ts';
import { say, type Words } from '../words.ts';

/** Why a line of the report says what it does. */
export const WHY = {
  // Files
  tooLarge: (most: string): Words => say(`This is past the limit of ${most}.`, `超出了上限 ${most}。`),
  unknownFile: say(
    'Not a Redis config, a Compose file, a node table or an RDB file.',
    '不是 Redis 配置、Compose 文件、节点表或 RDB 文件。',
  ),
  twin: (other: string): Words =>
    say(
      `It has the address and port of ${other}, so it is left out.`,
      `它的地址和端口与 ${other} 相同，因此略去。`,
    ),
  unusedFile: say('No service reads this file.', '没有服务读取这个文件。'),
  nothingFound: say(
    'No Redis server was found. Give a redis.conf, sentinel.conf, Compose file, CLUSTER NODES output, dump.rdb or redis-cli --cluster create line.',
    '没有找到 Redis 服务器。请提供 redis.conf、sentinel.conf、Compose 文件、CLUSTER NODES 输出、dump.rdb 或 redis-cli --cluster create 命令。',
  ),
  notGiven: say(
    'This file is needed but was not given, so whatever it sets is absent. Add it.',
    '需要这个文件，但没有提供，其中的设置都缺失了。请添加它。',
  ),
  unreadable: (message: string): Words => say(message, `无法读取：${message}`),

  unset: say(
    'It holds a variable whose value is not known. Add a .env file, or write the value in.',
    '其中有取值未知的变量。请添加 .env 文件，或直接写入取值。',
  ),

  // Settings
  password: say('Passwords and users are dropped on import.', '密码和用户在导入时被丢弃。'),
  passwordMismatch: (directive: string, master: string): Words =>
    say(
      `Its ${directive} is absent or differs from the requirepass of ${master}, so real Redis would turn it away. The lab has no passwords and will not show this.`,
      `它的 ${directive} 缺失或与 ${master} 的 requirepass 不同，真实的 Redis 会拒绝它。实验中没有密码，不会重现这一点。`,
    ),
  inert: say('It has no effect in the lab.', '它在实验中不起作用。'),
  script: say('Scripts cannot run here, so it is left out.', '这里不能运行脚本，因此略去。'),
  module: say('Modules are native code, which cannot run here.', '模块是本机代码，无法在这里运行。'),
  otherVersion: say(
    "The lab's engine would refuse it, but the version in use may take it.",
    '实验所用的引擎会拒绝它，但实际使用的版本可能接受它。',
  ),
  address: say(
    'It tells the nodes apart. The lab gives them addresses of its own.',
    '用于区分节点。实验会另行分配地址。',
  ),
  path: say('The lab gives each node a folder of its own.', '实验为每个节点提供独立的目录。'),
  state: say('The lab starts with fresh ids and epochs.', '实验以全新的 ID 和纪元开始。'),
  renamed: say(
    'The new name is a secret, so the command is removed, unless the sentinels are told that name.',
    '新名称属于机密，因此该命令被移除，除非哨兵知道这个名称。',
  ),
  local: say(
    'Its peers and clients are taken to be on its own host.',
    '假定它的对端和客户端都在同一主机上。',
  ),
  loopbackOnly: say(
    'It listens on loopback alone, so other hosts and containers cannot reach it. Bind an address that they can reach.',
    '它只监听回环地址，其他主机和容器无法连接。请绑定它们能访问的地址。',
  ),
  protectedMode: say(
    'With no password, protected mode turns other hosts away. Set a password, or turn it off.',
    '没有密码时，保护模式会拒绝其他主机。请设置密码，或关闭保护模式。',
  ),
  unprotected: say(
    'Taken as off. Redis 7 turns other hosts away unless this is off or a password is set.',
    '视为关闭。除非关闭它或设置密码，Redis 7 会拒绝其他主机。',
  ),
  lifted: say(
    'Taken as off, as its password (or, before Redis 7, its bind line) lifts it.',
    '视为关闭，因为密码（或 Redis 7 之前的 bind）会解除它。',
  ),
  oldHostnames: (version: string): Words =>
    say(
      `Redis ${version} takes a hostname as it is. From 6.2 on, Sentinel refuses to start without "sentinel resolve-hostnames yes".`,
      `Redis ${version} 直接接受主机名。从 6.2 起，没有 "sentinel resolve-hostnames yes" 哨兵会拒绝启动。`,
    ),

  // Topology
  implied: say('It is named here, but no file describes it.', '这里提到了它，但没有文件描述它。'),
  copied: (from: string): Words =>
    say(`Its settings are taken to be those of ${from}.`, `假定它的设置与 ${from} 相同。`),
  matched: (label: string): Words => say(`Taken to be ${label}.`, `视为 ${label}。`),
  ownLoopback: say(
    'Inside a container, loopback is that container itself, so for real this reaches nobody. Use the service name.',
    '在容器内，回环地址指向容器自身，实际上连不到任何节点。请使用服务名。',
  ),
  wrongPort: (label: string, port: number): Words =>
    say(
      `${label} listens on ${port}, so for real this reaches nobody. Imported as if it named that port.`,
      `${label} 监听的是 ${port}，实际上连不到它。导入时按该端口处理。`,
    ),
  circle: say('These replicas follow each other, and no master.', '这些从节点互相复制，没有主节点。'),
  ownHost: say(
    'The files do not say where these run, so each has a host of its own. Change that to match what you run: one Compose file usually means one host.',
    '文件没有说明它们在哪里运行，因此各占一台主机。请按实际情况修改：一个 Compose 文件通常只对应一台主机。',
  ),
  besideData: (host: string): Words =>
    say(
      `Taken to be on ${host}, the one server's host without a sentinel.`,
      `假定位于 ${host}，这是唯一没有哨兵的服务器主机。`,
    ),
  moreSentinels: (count: number): Words =>
    say(
      `Too few sentinels were given for this quorum, so ${count} are assumed.`,
      `提供的哨兵不足法定人数，因此假定共有 ${count} 个。`,
    ),
  fewSentinels: say(
    'There are fewer sentinels than this quorum, so no failover can start.',
    '哨兵少于法定人数，无法发起故障转移。',
  ),
  otherQuorum: (quorum: number): Words =>
    say(
      `The sentinels differ. All are given a quorum of ${quorum}.`,
      `各哨兵的设置不同。统一采用法定人数 ${quorum}。`,
    ),
  watchesReplica: (master: string): Words =>
    say(`This is a replica. Imported as watching ${master}.`, `这是一个从节点。导入时改为监视 ${master}。`),
  watchAssumed: (master: string): Words =>
    say(
      `No "sentinel monitor" line was found for it. Taken to watch ${master}.`,
      `没有找到它的 "sentinel monitor" 行。假定它监视 ${master}。`,
    ),
  idleSentinel: say(
    'No "sentinel monitor" line was found for it, so it is left out.',
    '没有找到它的 "sentinel monitor" 行，因此略去。',
  ),
  outsider: say(
    'It is no part of this deployment, so it is left out. Import it by itself.',
    '它不属于这个部署，因此略去。请单独导入。',
  ),
  noReplicas: say(
    'No replica was found for it. Add their configs, or a sentinel.conf that Sentinel has rewritten.',
    '没有找到它的从节点。请添加它们的配置，或哨兵重写过的 sentinel.conf。',
  ),
  noSuchNode: say('No node has this name.', '没有这个名称的节点。'),

  // Data
  data: (count: number): Words =>
    say(
      `${countOf(count, 'key becomes', 'keys become')} starting data, and ${plural(count, 'is', 'are')} part of the scenario.`,
      `${count} 个键成为初始数据，并包含在场景中。`,
    ),
  dataCut: say(
    'A scenario holds 1 MB of data, so only the first keys are taken.',
    '场景最多容纳 1 MB 数据，因此只取最前面的键。',
  ),
  library: say('Function libraries are code, and are left out.', '函数库是代码，因此略去。'),
  otherDatabase: say(
    'Keys in a database or slot that no node serves are left out.',
    '没有节点负责的数据库或槽中的键被略去。',
  ),
};

/** Redis's own error, and then what to do about it. */
export function refusal(message: string, fix: Words): Words {
  const error = `"${message.replace(/(?<!\.)\.$/, '')}"`;
  return say(`Redis would refuse to start: ${error}. ${fix.en}`, `Redis 会拒绝启动：${error}。${fix.zh}`);
}

export const FIX = {
  comment: say('A comment must have a line of its own, starting with #.', '注释必须独占一行，并以 # 开头。'),
  lookalike: (what: string): Words =>
    say(`This line has ${what}.`, '这一行含有排版用或全角的标点，请改为普通的半角字符。'),
  hostname: say(
    'Add "sentinel resolve-hostnames yes", or give an IP address.',
    '请添加 "sentinel resolve-hostnames yes"，或改用 IP 地址。',
  ),
  sentinelFile: say('Name a sentinel.conf as its first argument.', '请把 sentinel.conf 作为第一个参数。'),
  sentinelMode: say(
    'Start it with redis-sentinel, or add --sentinel.',
    '请用 redis-sentinel 启动，或加上 --sentinel。',
  ),
  masterName: say('Use the name from its "sentinel monitor" line.', '请使用 "sentinel monitor" 行中的名称。'),
  quotes: say('Close the quote.', '请补全引号。'),
  spelling: say('Check its spelling, or remove the line.', '请检查拼写，或删除这一行。'),
  value: (initial: string | undefined): Words =>
    initial
      ? say(
          `Correct the value, or remove the line for the default, ${initial}.`,
          `请更正取值，或删除这一行以使用默认值 ${initial}。`,
        )
      : say('Correct the line, or remove it.', '请更正或删除这一行。'),
  rdb: say(
    'Give a whole RDB file, of a version that the servers can read.',
    '请提供完整的 RDB 文件，其版本须是这些服务器能读取的。',
  ),
};
