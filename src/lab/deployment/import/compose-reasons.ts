import { ENGINE_TITLES, type EngineName } from '../../../shared/engines.ts';
import { say, type Words } from '../words.ts';
import { onlyAddsTrouble } from './report.ts';

/** What the report says of Compose files, images and scripts. */
export const COMPOSE_WHY = {
  unrelated: say('Not a Redis server.', '不是 Redis 服务器。'),
  version: (version: string | undefined, engine: EngineName): Words =>
    say(
      `${version ? `Version ${version}.` : 'No version is named.'} The lab behaves as ${ENGINE_TITLES[engine]}.`,
      `${version ? `版本 ${version}。` : '未指明版本。'}实验按 ${ENGINE_TITLES[engine]} 运行。`,
    ),
  guessedEngine: (engine: EngineName): Words =>
    say(
      `No image names the version. The files look like those of ${ENGINE_TITLES[engine]}, so the lab behaves as that.`,
      `没有镜像指明版本。这些文件看起来属于 ${ENGINE_TITLES[engine]}，所以实验按它运行。`,
    ),
  variable: say(
    'Redis itself reads no variables, and no script in this container reads this one.',
    'Redis 本身不读取环境变量，这个容器里也没有脚本读取它。',
  ),
  defaulted: say('Not set in a .env file, so its default is taken.', '未在 .env 文件中设置，采用其默认值。'),
  filledIn: say(
    'Compose puts this value into each line that names the variable. The report and the fixes point at those lines.',
    'Compose 会把这个值填入每个引用该变量的行。报告和修复建议指向的是那些行。',
  ),
  secretKeptBack: say(
    'The file of this secret was not given. Its value is not known, but it is the same wherever it is read.',
    '没有提供这个 secret 的文件。它的值未知，但在每处读取时都相同。',
  ),
  restart: say(
    'Becomes Docker’s supervisor, which first waits 100 ms. The container itself is taken to start at once.',
    '转为 Docker 的重启策略，首次等待 100 毫秒。假定容器本身的启动不花时间。',
  ),
  restartPolicy: say(
    'Docker knows no such policy. Use no, always, on-failure or unless-stopped.',
    'Docker 没有这种策略。请使用 no、always、on-failure 或 unless-stopped。',
  ),
  serviceField: say('It has no part in the simulation.', '它不参与模拟。'),
  created: say(
    'Replicas are placed as redis-cli places them, which is partly by chance. CLUSTER NODES output gives the true layout.',
    '从节点按 redis-cli 的方式分配，其中有随机成分。CLUSTER NODES 输出才是真实布局。',
  ),
  noLayout: (replicas: number): Words =>
    say(
      `No CLUSTER NODES output or readable create line was given. Taken as created with --cluster-replicas ${replicas}.`,
      `没有提供 CLUSTER NODES 输出或可读的 create 命令。假定以 --cluster-replicas ${replicas} 创建。`,
    ),
  fewMasters: say(
    'redis-cli refuses: "Redis Cluster requires at least 3 master nodes." List more nodes, or lower --cluster-replicas.',
    'redis-cli 会拒绝："Redis Cluster requires at least 3 master nodes." 请列出更多节点，或减小 --cluster-replicas。',
  ),

  // Which files and services Compose takes
  notLoaded: say(
    'Compose does not load this file unless it is told to, so it is left out. To use it, name every Compose file with -f, or list them as COMPOSE_FILE in .env.',
    '除非明确指定，Compose 不会加载这个文件，因此略去。若要使用它，请用 -f 列出所有 Compose 文件，或在 .env 的 COMPOSE_FILE 中列出。',
  ),
  filesTogether: say(
    'None of these has a name that Compose looks for, so they are taken to be used together.',
    '这些文件都不是 Compose 默认查找的名称，因此假定它们一起使用。',
  ),
  rivalFiles: say(
    'These files define the same services, and nothing says which you use. Only the first was read. Choose with -f, or give only the files that you use.',
    '这些文件定义了相同的服务，无法得知你用的是哪一个，因此只读取了第一个。请用 -f 选择，或只提供实际使用的文件。',
  ),
  profileOff: (profile: string): Words =>
    say(
      `Compose starts it only when its profile, ${profile}, is chosen, so it is left out.`,
      `只有选择了它的 profile（${profile}），Compose 才会启动它，因此略去。`,
    ),
  noSuchProfile: say('No service has this profile.', '没有服务属于这个 profile。'),
  needsProfile: say(
    'Compose would refuse to start: this service is needed here, but its profile is not chosen.',
    'Compose 会拒绝启动：这里需要该服务，但没有选择它的 profile。',
  ),
  circle: say('Compose would refuse this, as it leads back to itself.', '它最终引用了自身，Compose 会拒绝。'),
  noSuch: (kind: 'service' | 'network' | 'volume'): Words =>
    say(
      `Compose would refuse to start: no file defines this ${kind}.`,
      `Compose 会拒绝启动：没有文件定义这个${{ service: '服务', network: '网络', volume: '卷' }[kind]}。`,
    ),
  noImage: say(
    'Compose would refuse to start: this service has neither an image nor a build. If this file overrides another, give that one too.',
    'Compose 会拒绝启动：这个服务既没有 image 也没有 build。如果这个文件是用来覆盖另一个文件的，请一并提供。',
  ),
  namedCopies: say(
    'Compose would refuse to start: several copies of a service cannot have one container name.',
    'Compose 会拒绝启动：一个服务的多个副本不能使用同一个容器名。',
  ),
  unsplit: say(
    'Compose would refuse this command. Check its quotes and brackets.',
    'Compose 会拒绝这条命令。请检查引号和括号。',
  ),
  cutShort: say(
    'No shell reads this command, so Compose drops everything from the first ; & | < or > on. To keep it, put the command inside sh -c "…".',
    '这条命令不经过 shell，因此 Compose 会丢弃从第一个 ; & | < 或 > 起的全部内容。若要保留，请把命令放进 sh -c "…"。',
  ),
  mixedVersions: onlyAddsTrouble(
    say(
      'They run different versions, and the older may be unable to sync from the newer after a failover. The lab runs both as one version. Give them the same image.',
      '它们的版本不同，故障转移后较旧的一个可能无法从较新的一个同步。实验把两者按同一个版本运行。请让它们使用相同的镜像。',
    ),
  ),
  portClash: onlyAddsTrouble(
    say(
      'Another container publishes this port too. On one machine only the first of them would start.',
      '另一个容器也发布了这个端口。在同一台机器上，只有先启动的那个能运行。',
    ),
  ),
  addressClash: onlyAddsTrouble(
    say(
      "Another container or the gateway has this address too, or it is outside the network's subnet. Docker would not start this one, and the lab does.",
      '另一个容器或网关也使用这个地址，或者它不在该网络的子网内。Docker 不会启动这个容器，而实验会。',
    ),
  ),
  scaledByHand: (count: number): Words =>
    onlyAddsTrouble(
      say(
        `This line runs ${count} copies of it, and so does the lab, but Compose by itself starts only one. To be sure of them, give the service "scale: ${count}".`,
        `这一行会运行它的 ${count} 个副本，实验也是如此，但 Compose 自己只会启动一个。若要确保数量，请为该服务添加 "scale: ${count}"。`,
      ),
    ),
  neverHealthy: onlyAddsTrouble(
    say(
      'Its health check seems to ask at the wrong port, or without the password. Compose would then never start the services that wait for it, and the lab does.',
      '它的健康检查似乎问错了端口，或没有带密码。这样 Compose 永远不会启动等待它的那些服务，而实验会启动。',
    ),
  ),
  looseSentinel: onlyAddsTrouble(
    say(
      'No service uses this file, so no sentinel may be running at all. The lab runs it outside Docker. If you do too, name the file beside its folder when you import.',
      '没有服务使用这个文件，因此可能根本没有哨兵在运行。实验在 Docker 之外运行它。如果你也是这样，导入时请在文件夹之外再单独指定这个文件。',
    ),
  ),
  global: say(
    'It runs once on each machine of a swarm, and the files do not say how many there are.',
    '它在 swarm 的每台机器上各运行一个，而文件没有说明有多少台。',
  ),

  // Images
  unknownImage: say(
    'It may be a Redis, but what this image does when it starts is not known. Give its Dockerfile, or import the running deployment.',
    '它可能是 Redis，但无法得知这个镜像启动时做什么。请提供它的 Dockerfile，或导入运行中的部署。',
  ),
  builtFrom: (file: string): Words => say(`It is taken to be built from ${file}.`, `假定它由 ${file} 构建。`),
  notInImage: onlyAddsTrouble(
    say(
      'The official image is not known to have this program, so the line may fail.',
      '官方镜像未必带有这个程序，这一行可能会失败。',
    ),
  ),
  ownerAllows: say(
    "Sentinel does not run as root here: either a user is set, or the image gives up root for redis-server. It exits if it may not write to this file, and the file's owner is taken to allow that.",
    '这里哨兵不以 root 运行：要么指定了用户，要么镜像在启动 redis-server 时放弃了 root。若无权写入这个文件，它就会退出；这里假定文件的属主允许写入。',
  ),
  mayBeRead: say(
    "This is not known to be read by Bitnami's scripts, but some release of them may read it.",
    '已知的 Bitnami 脚本不读取它，但某些版本可能会读取。',
  ),
  unfollowedVariable: say(
    "What Bitnami's scripts make of this variable cannot be worked out from the files.",
    '无法从文件推断 Bitnami 的脚本如何处理这个变量。',
  ),
  emptyPassword: (name: string): Words =>
    say(
      `Bitnami's image exits when ${name} is empty. Set it, or set ALLOW_EMPTY_PASSWORD=yes.`,
      `${name} 为空时，Bitnami 的镜像会退出。请设置它，或设置 ALLOW_EMPTY_PASSWORD=yes。`,
    ),
  badVariable: (name: string): Words =>
    say(
      `Bitnami's image exits, because ${name} is missing or has a value that it does not take.`,
      `Bitnami 的镜像会退出，因为 ${name} 缺失或取值无效。`,
    ),
  bitnamiConfig: say(
    "Bitnami's image exits, because it cannot replace this config file with its own.",
    'Bitnami 的镜像会退出，因为它无法用自己生成的配置替换这个文件。',
  ),

  // Scripts
  unfollowed: say(
    'What this line does cannot be worked out, and it could change how Redis runs.',
    '无法推断这一行的作用，而它可能改变 Redis 的运行方式。',
  ),
  unknownSettings: say(
    'Some of the settings that come from here cannot be worked out.',
    '来自这里的部分设置无法推断。',
  ),
  guessedStart: say(
    'Whether the script comes to this line depends on something that the files do not show.',
    '脚本是否执行到这一行，取决于文件中看不到的情况。',
  ),
  changesServer: say(
    'This changes a server while it runs, which is not followed. Import the running deployment to see the result.',
    '这会修改运行中的服务器，导入不会跟踪这种修改。请导入运行中的部署来查看结果。',
  ),
  neverStarts: say(
    'The script seems to stop here, before it starts Redis.',
    '脚本似乎在这里就停止了，还没有启动 Redis。',
  ),
  mountIt: say('Mount the file there, or correct the path.', '请把文件挂载到该位置，或更正路径。'),
  noFolder: (path: string): Words =>
    say(
      `Redis exits, because the container has no folder ${path}.`,
      `Redis 会退出，因为容器里没有目录 ${path}。`,
    ),
  noLog: (path: string): Words =>
    say(
      `Redis exits, because it cannot write its log, ${path}.`,
      `Redis 会退出，因为它无法写入日志 ${path}。`,
    ),
  detached: say(
    'Redis goes into the background, so the container has nothing left to run, and stops.',
    'Redis 转入后台，容器没有可运行的进程，于是停止。',
  ),
  failsAgain: say(
    'This line works only the first time, so the container cannot restart.',
    '这一行只在第一次启动时有效，因此容器无法重启。',
  ),
  monitorsTwice: say(
    'Each start adds this line again, and Sentinel refuses a file that names one master twice. So the container cannot restart.',
    '每次启动都会再次追加这一行，而哨兵拒绝重复列出同一主节点的文件，因此容器无法重启。',
  ),
  differsAtRestart: say(
    'The script starts Redis in another way when the container restarts, which is not followed.',
    '容器重启时，脚本会以另一种方式启动 Redis，导入不会跟踪这一点。',
  ),
  removedAtRestart: say(
    'The script removes this when the container restarts, which is not followed.',
    '容器重启时，脚本会删除它，导入不会跟踪这一点。',
  ),
  confirmed: say(
    'It asks before it creates the cluster. Someone is taken to type yes.',
    '创建集群前它会询问。假定有人输入了 yes。',
  ),
  unconfirmed: onlyAddsTrouble(
    say(
      'It asks before it creates the cluster, and nobody can answer in this container. Add --cluster-yes.',
      '创建集群前它会询问，而这个容器里没有人能回答。请加上 --cluster-yes。',
    ),
  ),
  noNodes: say(
    'It lists no nodes, so it creates no cluster. If the command goes on over several lines, end each with a backslash.',
    '它没有列出任何节点，因此不会创建集群。如果命令分成了多行，请在每行末尾加上反斜杠。',
  ),
  windowsLineEnds: onlyAddsTrouble(
    say(
      "It has Windows line ends, which the container's shell cannot read. It was followed as if it had none. Save it with LF line ends.",
      '它使用 Windows 换行符，容器里的 shell 无法读取。导入时按没有这些换行符来处理。请用 LF 换行符保存。',
    ),
  ),
  creationPassword: onlyAddsTrouble(
    say(
      'It does not have the password of the servers, so it may never create the cluster.',
      '它没有这些服务器的密码，可能永远无法创建集群。',
    ),
  ),
  creationReach: onlyAddsTrouble(
    say(
      'From this container, the address leads to no server, so the cluster may never be created.',
      '从这个容器出发，该地址连不到任何服务器，集群可能永远无法创建。',
    ),
  ),
  asReadmeSays: say('The cluster is taken to be created as this line says.', '假定集群是按这一行创建的。'),
};
