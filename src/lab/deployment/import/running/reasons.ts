import type { Restarter } from '../../../../shared/collecting.ts';
import { countOf } from '../../../../shared/counts.ts';
import { joined, say, type Words } from '../../words.ts';
import { onlyAddsTrouble } from '../report.ts';

const SO_UNKNOWN = say(
  'The paste does not show why, so the lab may start healthier than the deployment is. Mend this, and collect again.',
  '粘贴的内容没有说明原因，所以实验可能比实际部署更健康。请先修复，再重新收集。',
);
const trouble = (en: string, zh: string): Words => joined(say(en, zh), SO_UNKNOWN);
const SAY_WHICH = say(
  'Say what restarts them, on the page or with --restart.',
  '请在页面上或用 --restart 说明由什么来重启。',
);

/** Why a line of the report on a running deployment says what it does. */
export const RUNNING = {
  unreadable: say(
    'This looks like the output of a command, but not of INFO, CONFIG GET, SENTINEL or CLUSTER NODES.',
    '这看起来是某条命令的输出，但不是 INFO、CONFIG GET、SENTINEL 或 CLUSTER NODES 的。',
  ),
  describedTwice: say(
    'This describes running nodes, and other files describe nodes too. Give one or the other, so that no node is counted twice.',
    '这里描述了运行中的节点，而其他文件也描述了节点。请只提供其中一种，以免节点被重复计算。',
  ),
  noTable: say(
    'This node is part of a cluster. Add the output of CLUSTER NODES, which lists the others.',
    '这个节点属于一个集群。请添加 CLUSTER NODES 的输出，其中列出了其他节点。',
  ),
  pairedWith: (file: string): Words =>
    say(
      `It fits several nodes, and is taken to belong to the one in ${file}. To be sure, put each node’s outputs in one file.`,
      `它与多个节点都相符，这里假定它属于 ${file} 中的节点。为确保无误，请把每个节点的输出放在同一个文件里。`,
    ),
  foreign: (count: number): Words =>
    say(
      `The lab’s engine does not take ${countOf(count, 'setting')} of this version or its modules.`,
      `实验所用的引擎不接受这个版本或其模块的 ${count} 项设置。`,
    ),

  linkDown: onlyAddsTrouble(
    trouble('This replica’s link to its master is not up.', '这个从节点与主节点的连接不正常。'),
  ),
  seenDown: onlyAddsTrouble(
    trouble(
      'A sentinel cannot reach this node, or is failing it over.',
      '有哨兵连不上这个节点，或正在对它做故障转移。',
    ),
  ),
  failing: onlyAddsTrouble(
    trouble('The cluster takes this node to be failing.', '集群认为这个节点出了故障。'),
  ),
  loading: onlyAddsTrouble(trouble('This server is still loading its data.', '这台服务器仍在加载数据。')),
  cannotSave: onlyAddsTrouble(
    trouble(
      'This server failed to write to its disk, and may be refusing writes.',
      '这台服务器写磁盘失败，可能正在拒绝写入。',
    ),
  ),
  tilt: onlyAddsTrouble(
    trouble(
      'This sentinel is in TILT mode, in which it starts no failover.',
      '这个哨兵处于 TILT 模式，不会发起故障转移。',
    ),
  ),
  disputed: trouble('The sentinels disagree on where this master is.', '各哨兵对这个主节点的地址看法不一。'),
  replicasMiscounted: (known: number, found: number): Words =>
    trouble(
      `This sentinel knows ${countOf(known, 'replica')}, but the servers show ${found}.`,
      `这个哨兵知道 ${known} 个从节点，而服务器显示有 ${found} 个。`,
    ),
  sentinelsMiscounted: (known: number, found: number): Words =>
    trouble(
      `This sentinel knows ${countOf(known, 'sentinel')}, itself included, but there are ${found}.`,
      `这个哨兵连同自己只知道 ${known} 个哨兵，而实际有 ${found} 个。`,
    ),
  silent: say(
    'This node did not answer. Check its address, put its password in REDISCLI_AUTH, and collect again.',
    '这个节点没有应答。请检查地址，把密码放入 REDISCLI_AUTH，再重新收集。',
  ),
  noSlaveof: say(
    'This command is renamed or removed. Sentinels promote a replica with it, and no command shows whether they know its new name.',
    '这条命令被重命名或移除了。哨兵要用它来提升从节点，而没有命令能显示哨兵是否知道新名称。',
  ),
  otherProduct: say(
    'This server is neither Redis nor Valkey, and may replicate and fail over in its own way.',
    '这台服务器既不是 Redis 也不是 Valkey，它的复制和故障转移方式可能不同。',
  ),

  noRole: say(
    'Its Replication section is missing, so this may be a master or a replica. Paste the whole of INFO.',
    '缺少 Replication 部分，无法判断这是主节点还是从节点。请粘贴完整的 INFO。',
  ),
  linkUnseen: say(
    'Only INFO shows whether this replica’s link is up. Paste that too.',
    '只有 INFO 能显示这个从节点的连接是否正常。请一并粘贴。',
  ),
  noSettings: say(
    'There is no CONFIG GET * for this server, and INFO shows few of its settings. The rest are taken at their defaults, among them saving, passwords and min-replicas-to-write.',
    '没有这台服务器的 CONFIG GET *，而 INFO 只显示少数设置。其余设置按默认值处理，包括保存规则、密码和 min-replicas-to-write。',
  ),
  someSettings: (names: string): Words =>
    say(
      `Its CONFIG GET lacks ${names}. Paste the whole output of CONFIG GET *.`,
      `它的 CONFIG GET 缺少 ${names}。请粘贴 CONFIG GET * 的完整输出。`,
    ),
  noMasters: say(
    'INFO does not show this master’s quorum or timers. Paste SENTINEL MASTERS too.',
    'INFO 不显示这个主节点的法定人数和计时设置。请一并粘贴 SENTINEL MASTERS。',
  ),
  noServer: say(
    'Only sentinels were pasted, so the servers’ settings are not known. Paste INFO and CONFIG GET * of each server.',
    '只粘贴了哨兵，所以不知道服务器的设置。请粘贴每台服务器的 INFO 和 CONFIG GET *。',
  ),
  noSentinel: say(
    'No sentinel was pasted, so nothing in the lab promotes a replica. If you have sentinels, paste their outputs. A managed service fails over in its own way, which the lab cannot see.',
    '没有粘贴哨兵，所以实验中没有谁会提升从节点。如果你有哨兵，请粘贴它们的输出。托管服务有自己的故障转移方式，实验看不到。',
  ),
  restartUnknown: onlyAddsTrouble(
    joined(
      say(
        'No command shows whether a process that dies is started again. That decides how long it is away, and a master that comes straight back without its latest data wipes it from its replicas.',
        '没有命令能显示进程退出后是否会被重启。这决定了它离开多久；而且主节点若丢了最新数据又立刻回来，会把从节点上的这些数据也抹掉。',
      ),
      SAY_WHICH,
    ),
  ),
  notRestarted: joined(
    say(
      'Nothing is taken to restart a process that dies. Each server has an append-only file, so it would come back with its data.',
      '假定进程退出后不会被重启。每台服务器都有 AOF，即使重启也会带着数据回来。',
    ),
    SAY_WHICH,
  ),
  restartedBy: {
    nothing: say('Nothing restarts a process that dies.', '进程退出后不会被重启。'),
    systemd: say(
      'systemd restarts a process that dies, after its default wait of 100 ms.',
      '进程退出后由 systemd 重启，按默认值等待 100 毫秒。',
    ),
    docker: say(
      'Docker restarts a process that dies, with its files.',
      '进程退出后由 Docker 重启，文件保留。',
    ),
    kubernetes: say(
      'Kubernetes restarts a container that dies, in the same pod and with its files. Probes, start-up scripts and operators are not seen.',
      '容器退出后由 Kubernetes 在同一个 Pod 中重启，文件保留。探针、启动脚本和 Operator 都看不到。',
    ),
  } satisfies Record<Restarter, Words>,
  inFile: say(
    'No command shows which settings are flags, or what was changed since the start. A server is taken to have its present settings in its config file, and to be able to rewrite that.',
    '没有命令能显示哪些设置是命令行参数、哪些在启动后改过。假定服务器当前的设置都在配置文件中，而且它能改写这个文件。',
  ),
  asFlags: say(
    'A server that has no config file is taken to have its present settings as flags, and so to go back to them, and to its present role, when it restarts.',
    '没有配置文件的服务器，假定它当前的设置都是命令行参数，因此重启后会回到这些设置和当前的角色。',
  ),
  wasReplica: onlyAddsTrouble(
    say(
      'This master has no config file, and may once have been a replica. If a --replicaof flag made it one, a restart will do so again.',
      '这个主节点没有配置文件，而且可能曾是从节点。如果当初是 --replicaof 参数让它成为从节点，重启后它还会如此。',
    ),
  ),
  sentinelPassword: say(
    'No command shows the password that a sentinel gives. It is taken to be the master’s.',
    '没有命令能显示哨兵使用的密码。假定它就是主节点的密码。',
  ),
  users: say(
    'This replica logs in as an ACL user, and CONFIG GET does not show users. Every server is taken to have the same ones.',
    '这个从节点以 ACL 用户登录，而 CONFIG GET 不显示用户。假定每台服务器都有相同的用户。',
  ),
};
