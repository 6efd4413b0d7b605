import { say, type Words } from '../words.ts';

/** What the report says of supervisors, of commands that scripts send to servers, and of scripts that people run. */
export const SCRIPT_WHY = {
  mountedAlone: (path: string): Words =>
    say(
      `The script stops before it starts Redis. It cannot replace ${path}, because that file is mounted by itself ("Device or resource busy"). Mount its folder, or change a copy of it.`,
      `脚本在启动 Redis 之前就停止了。${path} 是单独挂载的文件，无法被替换（"Device or resource busy"）。请挂载它所在的目录，或修改它的副本。`,
    ),
  mountedReadOnly: (path: string): Words =>
    say(
      `The script stops before it starts Redis. It cannot change ${path}, because that is mounted read-only. Change a copy of it.`,
      `脚本在启动 Redis 之前就停止了。${path} 以只读方式挂载，无法修改。请修改它的副本。`,
    ),
  noFolder: (path: string): Words =>
    say(
      `The script stops before it starts Redis. It cannot write ${path}, because the container has no such folder. Make it first, with mkdir -p.`,
      `脚本在启动 Redis 之前就停止了。容器里没有 ${path} 所在的目录，因此无法写入。请先用 mkdir -p 创建该目录。`,
    ),
  supervised: say(
    'When this process ends, supervisord is taken to start it again after one second. Its container goes on running.',
    '假定这个进程结束后，supervisord 会在一秒后重新启动它。它的容器继续运行。',
  ),
  sentOnce: say(
    'It is taken to be sent once, after the server has started.',
    '假定它在服务器启动之后只发送一次。',
  ),
  sentAtEachStart: say(
    'It is sent at every start, so it acts as a flag on the command line does.',
    '每次启动都会发送它，因此它的作用相当于命令行参数。',
  ),
  unfinishedCluster: say(
    'The commands that could be followed do not make one whole cluster, in which every slot has one master. Import the running deployment to see the result.',
    '能够跟踪的命令没有组成一个完整的集群（每个槽恰有一个主节点）。请导入运行中的部署来查看结果。',
  ),
  mayAddReplicas: say(
    'The cluster is created without replicas. This line would add one, but whether it is run cannot be worked out.',
    '集群创建时没有从节点。这一行会添加从节点，但无法推断它是否会被执行。',
  ),
  startedByHand: say(
    'This starts a sentinel by hand, which is not followed. Import the running deployment to see the result.',
    '这一行手动启动哨兵，导入不会跟踪这一点。请导入运行中的部署来查看结果。',
  ),
  runByHand: say(
    'This script is taken to have been run once, after the containers started.',
    '假定容器启动之后，这个脚本被运行过一次。',
  ),
  creatorStarted: say(
    'Nothing else creates the cluster, so this service is taken to have been started once, although its profile is not chosen.',
    '没有别的东西创建集群，因此假定这个服务被启动过一次，尽管没有选择它的 profile。',
  ),
  projectNamed: (project: string): Words =>
    say(
      `Compose names containers after their project, whose name the files do not state. It is taken to be ${project}.`,
      `Compose 按项目名为容器命名，而文件没有写明项目名。假定它是 ${project}。`,
    ),
};
