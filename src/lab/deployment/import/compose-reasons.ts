import { ENGINE_TITLES, type EngineName } from '../../../shared/engines.ts';
import { say, type Words } from '../words.ts';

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
    "Redis itself reads no variables, and an image's own entry script is not run.",
    'Redis 本身不读取环境变量，镜像自带的入口脚本也不会运行。',
  ),
  variableTopology: say(
    "This variable tells the image's entry script what role to take, so the scenario lacks that. Give the running nodes' own config files or CLUSTER NODES output instead.",
    '这个变量告诉镜像的入口脚本担任什么角色，因此场景中缺少这部分。请改为提供运行中节点的配置文件或 CLUSTER NODES 输出。',
  ),
  defaulted: say('Not set in a .env file, so its default is taken.', '未在 .env 文件中设置，采用其默认值。'),
  template: say(
    "Its variables are filled in from the container's environment, as a start-up script would.",
    '其中的变量按容器的环境变量填入，如同启动脚本所做。',
  ),
  restart: say(
    'Becomes Docker’s supervisor, which first waits 100 ms. The container itself is taken to start at once.',
    '转为 Docker 的重启策略，首次等待 100 毫秒。假定容器本身的启动不花时间。',
  ),
  restartPolicy: say(
    'Docker knows no such policy. Use no, always, on-failure or unless-stopped.',
    'Docker 没有这种策略。请使用 no、always、on-failure 或 unless-stopped。',
  ),
  shellCommand: say('Shell commands are read, never run.', 'Shell 命令只被读取，从不执行。'),
  serviceField: say('It has no part in the simulation.', '它不参与模拟。'),
  roleByName: say('Its role is guessed from its name.', '其角色是根据名称推测的。'),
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
};
