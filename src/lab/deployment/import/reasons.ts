import { countOf, plural } from '../../../shared/counts.ts';
import { say, type Words } from '../words.ts';
import { onlyAddsTrouble, type Reason } from './report.ts';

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
    'No Redis server was found. Give a Compose file, redis.conf, sentinel.conf, dump.rdb, a redis-cli --cluster create line, or the output of running nodes.',
    '没有找到 Redis 服务器。请提供 Compose 文件、redis.conf、sentinel.conf、dump.rdb、redis-cli --cluster create 命令，或运行中节点的输出。',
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
  standIn: say(
    'A stand-in takes its place, which matches another only where the real ones match.',
    '用替代值代替它；只有真实值相同的地方，替代值才相同。',
  ),
  passwordMismatch: (directive: string, master: string): Words =>
    say(
      `Its ${directive} is absent or differs from the requirepass of ${master}, which turns it away.`,
      `它的 ${directive} 缺失或与 ${master} 的 requirepass 不同，因此会被拒绝。`,
    ),
  unsetPassword: say(
    'It holds a variable whose value is not known, so it may or may not match the other passwords.',
    '其中有取值未知的变量，因此无法判断它与其他密码是否相同。',
  ),
  foreignRule: say(
    "It names a command or category that the lab's engine lacks, so this user is left out.",
    '其中有实验引擎没有的命令或类别，因此略去这个用户。',
  ),
  widenedUser: say(
    "Clients log in as this user. It is given every key and command, as the lab's load has keys of its own.",
    '客户端以这个用户登录。实验的负载使用自己的键，因此赋予它全部键和命令的权限。',
  ),
  noClientUser: say(
    "No user was found that an application could log in as to write any key, so the lab's clients may be refused where yours are not.",
    '没有找到可供应用登录并写入任意键的用户，因此实验的客户端可能被拒绝，而你的客户端不会。',
  ),
  creatorRefused: onlyAddsTrouble(
    say(
      "It does not give the nodes' password, so they would turn it away. The cluster is taken to have been created in some other way.",
      '它没有提供节点的密码，因此会被拒绝。这里假定集群是用其他方式创建的。',
    ),
  ),
  severalLogins: say(
    "The masters have different passwords, and the lab's clients know only the first one's.",
    '各主节点的密码不同，而实验的客户端只知道第一个的密码。',
  ),
  script: onlyAddsTrouble(
    say(
      'Scripts cannot run here. Sentinel refuses to start if this one is missing, and it may steer your clients.',
      '这里不能运行脚本。如果这个脚本不存在，哨兵会拒绝启动；它也可能用于引导你的客户端。',
    ),
  ),
  module: onlyAddsTrouble(
    say(
      'Modules are native code, which cannot run here, and this one could change how the server behaves.',
      '模块是本机代码，无法在这里运行，而这个模块可能改变服务器的行为。',
    ),
  ),
  dataModule: say(
    'This module only adds a kind of data, which takes no part in a failover.',
    '这个模块只增加一种数据类型，与故障转移无关。',
  ),
  tls: onlyAddsTrouble(
    say(
      'The lab has no TLS, so it cannot tell whether the nodes would accept each other. They run without it.',
      '实验没有 TLS，无法判断各节点是否会互相接受。它们在实验中不使用 TLS。',
    ),
  ),
  ofFork: say(
    'This belongs to a relative of Redis that the lab does not model.',
    '它属于 Redis 的一个衍生版本，实验没有模拟该版本。',
  ),
  noPort: say(
    'It listens on no TCP port, and the lab has no Unix sockets. It is given the usual port.',
    '它不监听任何 TCP 端口，而实验没有 Unix 套接字。这里使用默认端口。',
  ),
  sourceAddress: say(
    'Its connections come from this address, which its peers may not be able to answer. The lab does not model that.',
    '它的连接从这个地址发出，对端可能无法回应。实验没有模拟这一点。',
  ),
  sentinelFlag: onlyAddsTrouble(
    say(
      'On the command line, this is read again beside the copy that Sentinel saves, which can stop a restart. It is taken to be in the file.',
      '写在命令行上时，它会与哨兵保存的副本一起再次被读取，可能导致无法重启。这里视为写在文件中。',
    ),
  ),
  sharedFile: onlyAddsTrouble(
    say(
      'They save to one and the same file, and overwrite each other. In the lab each has its own.',
      '它们保存到同一个文件，会互相覆盖。实验中它们各有自己的文件。',
    ),
  ),
  lockedClusterFile: (other: string): Words =>
    say(
      `Its cluster config file is that of ${other} too. A node locks that file, so all but the first exit at start. Give each a volume of its own.`,
      `它与 ${other} 使用同一个集群配置文件。节点会锁住该文件，因此除第一个以外都会在启动时退出。请给每个节点单独的卷。`,
    ),
  includedMonitor: say(
    'Sentinel saves this included line in its own file too, and then refuses to restart: "Duplicate master name". Move the line to its own file.',
    '哨兵会把这行被包含的配置也存进自己的文件，之后重启时就会报错："Duplicate master name"。请把这一行移到哨兵自己的文件里。',
  ),
  sameId: say(
    'Another sentinel has this id too, so each takes the other for itself and ignores it. Remove the line.',
    '另一个哨兵也使用这个 ID，因此它们都把对方当作自己而忽略。请删除这一行。',
  ),
  readOnlyConfig: say(
    'Sentinel cannot write to its config file, so it exits at start. Copy the file to a writable folder first.',
    '哨兵无法写入配置文件，因此启动时退出。请先把文件复制到可写的目录。',
  ),
  tmpfs: say(
    'Its data is kept in memory only, so a restart loses all of it.',
    '它的数据只保存在内存中，重启后会全部丢失。',
  ),
  inert: say('It has no effect in the lab.', '它在实验中不起作用。'),
  otherVersion: say(
    "The lab's engine would refuse it, but the version in use may take it.",
    '实验所用的引擎会拒绝它，但实际使用的版本可能接受它。',
  ),
  onlyBefore: (release: string): Reason =>
    onlyAddsTrouble(
      say(
        `This line is enough only before Redis ${release}, and the files do not say which release the image installs. It is taken to be enough.`,
        `只有在 Redis ${release} 之前，仅凭这一行才足够，而文件没有说明镜像安装的是哪个版本。这里假定它足够。`,
      ),
    ),
  passedOver: say(
    'Before Redis 7, a save line is ignored unless it has exactly two numbers or is "".',
    '在 Redis 7 之前，save 行必须恰好是两个数字或 ""，否则会被忽略。',
  ),
  tooNew: (line: string, release: string, version: string): Words =>
    say(
      `Redis ${version} exits at start, because "${line}" needs Redis ${release} or later. Use a newer image, or change the line.`,
      `Redis ${version} 会在启动时退出，因为 "${line}" 需要 Redis ${release} 或更高版本。请使用更新的镜像，或修改这一行。`,
    ),
  path: say('The lab gives each node a folder of its own.', '实验为每个节点提供独立的目录。'),
  state: say('The lab starts with fresh ids and epochs.', '实验以全新的 ID 和纪元开始。'),

  // Topology
  implied: say(
    'No file describes the nodes that are named here, so their settings are not known. Add their configs.',
    '没有文件描述这里提到的节点，因此不知道它们的设置。请添加它们的配置。',
  ),
  watchesReplica: (master: string): Words =>
    say(
      `This is a replica of ${master}, and a sentinel does not go from a replica to its master.`,
      `这是 ${master} 的从节点，而哨兵不会从从节点转去监视它的主节点。`,
    ),
  failedOver: (master: string): Words =>
    say(
      `The sentinels have since made ${master} the master, so this line is taken to be out of date.`,
      `哨兵后来已把 ${master} 提升为主节点，因此这一行视为已过时。`,
    ),
  madeReplica: (server: string): Words =>
    say(
      `${server} does not start as a replica of this master, but Sentinel makes it one because of this line. The lab does not. Give it a replicaof line.`,
      `${server} 启动时不是这个主节点的从节点，但哨兵会因为这一行把它变成从节点。实验不会这样做。请为它添加一行 replicaof。`,
    ),
  staleMemory: say(
    'Sentinel saved this in an earlier run, and no container is known to be there now. It is left out, though a sentinel that is gone still counts towards the majority.',
    '这是哨兵在以前的运行中保存的，现在不知道哪个容器位于该地址。这里略去它，但已消失的哨兵仍会计入多数。',
  ),
  formerAddress: onlyAddsTrouble(
    say(
      'Sentinel saved this in an earlier run. It is taken to be a former address of one of these containers, and is left out.',
      '这是哨兵在以前的运行中保存的。这里视为这些容器之一以前的地址，因此略去。',
    ),
  ),
  notClustered: say(
    'It lacks "cluster-enabled yes", so the cluster cannot be created.',
    '它缺少 "cluster-enabled yes"，因此无法创建集群。',
  ),
  oldCreation: onlyAddsTrouble(
    say(
      'Before Redis 7, creating a cluster by host names fails unless redis-cli is newer. It is taken to work.',
      '在 Redis 7 之前，用主机名创建集群会失败，除非 redis-cli 的版本较新。这里假定它能成功。',
    ),
  ),
  copied: (from: string): Words =>
    say(
      `No file describes it, so its settings are taken to be those of ${from}.`,
      `没有文件描述它，因此假定它的设置与 ${from} 相同。`,
    ),
  circle: say('These replicas follow each other, and no master.', '这些从节点互相复制，没有主节点。'),
  moreSentinels: (count: number): Words =>
    say(
      `Too few sentinels were given for this quorum, so ${count} are assumed.`,
      `提供的哨兵不足法定人数，因此假定共有 ${count} 个。`,
    ),
  fewSentinels: say(
    'There are fewer sentinels than this quorum, so no failover can start.',
    '哨兵少于法定人数，无法发起故障转移。',
  ),
  watchAssumed: (master: string): Words =>
    say(
      `No "sentinel monitor" line was found for it. Taken to watch ${master}.`,
      `没有找到它的 "sentinel monitor" 行。假定它监视 ${master}。`,
    ),
  idleSentinel: say(
    'No "sentinel monitor" line was found for it, so it watches nothing.',
    '没有找到它的 "sentinel monitor" 行，因此它不监视任何节点。',
  ),
  outsider: say(
    'It is no part of this deployment, so it is left out. Import it by itself.',
    '它不属于这个部署，因此略去。请单独导入。',
  ),
  severalDeployments: say(
    'The files hold more than one deployment, and this belongs to another than the one that was imported. Give the folder of one, or choose its Compose file with -f.',
    '这些文件包含不止一个部署，而它不属于被导入的那一个。请只提供其中一个的文件夹，或用 -f 选择它的 Compose 文件。',
  ),
  noReplicas: say(
    'No replica was found for it. Add their configs, or a sentinel.conf that Sentinel has rewritten.',
    '没有找到它的从节点。请添加它们的配置，或哨兵重写过的 sentinel.conf。',
  ),

  // Data
  dataLeftOut: say(
    'Its keys are left out, as they would be part of the scenario and of every link to it. Choose to include them (--include-data) if that is safe.',
    '其中的键被略去，否则它们会包含在场景及其所有链接中。如果这样做是安全的，请选择包含数据（--include-data）。',
  ),
  data: (count: number): Words =>
    say(
      `${countOf(count, 'key becomes', 'keys become')} starting data, and ${plural(count, 'is', 'are')} part of the scenario and of every link to it.`,
      `${count} 个键成为初始数据，并包含在场景及其所有链接中。`,
    ),
  dataCut: say(
    'A scenario holds 1 MB of data, so only the first keys are taken.',
    '场景最多容纳 1 MB 数据，因此只取最前面的键。',
  ),
  unreadDump: onlyAddsTrouble(
    say(
      "The lab's engine cannot read this dump. If the server that has it cannot either, it exits at start.",
      '实验所用的引擎无法读取这个转储文件。如果使用它的服务器也无法读取，就会在启动时退出。',
    ),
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
