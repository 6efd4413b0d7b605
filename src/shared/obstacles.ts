/** A server has answered `asker` with an error that will come again each time. */
export type Refusal = { asker: string; node: string } & (
  | { kind: 'protectedMode' }
  | { kind: 'passwordRefused'; setting: PasswordSetting; sendsNone: boolean }
  | { kind: 'commandRenamed' | 'commandDenied'; command: string }
);

/** What holds the password that the asker sends. A client's is no directive. */
export type PasswordSetting = 'masterauth' | 'auth-pass' | 'sentinel-pass' | 'client';

/** The ways in which a deployment's own settings keep one of its parts from using another. */
export type Obstacle =
  | Refusal
  | {
      kind:
        'boundToLoopback' | 'separateNetworks' | 'noAnswer' | 'notFound' | 'masterNamesDiffer' | 'sharedId';
      asker: string;
      node: string;
    }
  | { kind: 'misconfigured'; asker: string; node: string; setting: 'replicaof' | 'monitor'; address: string }
  | { kind: 'busUnreachable'; asker: string; node: string; port: number }
  | { kind: 'notReplicating'; asker: string; node: string }
  | { kind: 'startsAsReplica'; node: string; address: string }
  | { kind: 'exited'; node: string; error: string };

type Sentences = { [Kind in Obstacle['kind']]: (obstacle: Obstacle & { kind: Kind }) => string };

const SETTINGS = {
  masterauth: 'masterauth',
  'auth-pass': 'sentinel auth-pass',
  'sentinel-pass': 'sentinel sentinel-pass',
  replicaof: 'replicaof',
  monitor: 'sentinel monitor',
};

/** A client has no such line, and a sentinel without `sentinel-pass` sends other sentinels its own `requirepass`. */
function isSurelyALine(setting: PasswordSetting): setting is 'masterauth' | 'auth-pass' {
  return setting === 'masterauth' || setting === 'auth-pass';
}

export const OBSTACLE_TEXT: Record<'en' | 'zh', Sentences> = {
  en: {
    protectedMode: (o) =>
      `${o.node} turns ${o.asker} away, because it is in protected mode and has no password.`,
    passwordRefused: (o) =>
      o.sendsNone
        ? `${o.asker} has no ${o.setting === 'client' ? 'password' : `${SETTINGS[o.setting]} line`}, so it cannot log in to ${o.node}.`
        : `${o.asker} cannot log in to ${o.node}, because its ${isSurelyALine(o.setting) ? SETTINGS[o.setting] : 'password'} does not match the password of ${o.node}.`,
    commandRenamed: (o) =>
      `${o.asker} needs the command ${o.command}, which rename-command has taken from ${o.node}.`,
    commandDenied: (o) =>
      `${o.asker} needs the command ${o.command}, which its ACL user on ${o.node} may not run.`,
    boundToLoopback: (o) =>
      `${o.asker} cannot connect to ${o.node}, whose bind line names only loopback addresses.`,
    separateNetworks: (o) => `${o.asker} cannot reach ${o.node}, because their containers share no network.`,
    noAnswer: (o) => `${o.asker} gets no answer from ${o.node}.`,
    notFound: (o) => `${o.asker} has not found out that ${o.node} exists.`,
    masterNamesDiffer: (o) =>
      `${o.asker} and ${o.node} give the master different names, so neither counts the other's vote.`,
    misconfigured: (o) =>
      `The ${SETTINGS[o.setting]} line of ${o.asker} names ${o.address}, which does not lead from there to ${o.node}.`,
    busUnreachable: (o) =>
      `${o.asker} gets no answer from the cluster bus of ${o.node}, at port ${o.port}. That port has to be published or announced rightly, as the clients' port is.`,
    sharedId: (o) =>
      `${o.asker} and ${o.node} have the same myid, so each takes the other's messages for its own.`,
    startsAsReplica: (o) =>
      `${o.node} is meant to be the master, but its replicaof line makes it a replica of ${o.address}.`,
    notReplicating: (o) => `${o.asker} does not replicate ${o.node}.`,
    exited: (o) => `${o.node} exits as it starts${o.error ? `, and says: "${o.error}"` : '.'}`,
  },
  zh: {
    protectedMode: (o) => `${o.node} 处于保护模式且没有密码，因此拒绝了 ${o.asker} 的连接。`,
    passwordRefused: (o) =>
      o.sendsNone
        ? `${o.asker} 无法登录 ${o.node}：后者需要密码，而它没有配置${o.setting === 'client' ? '密码' : ` ${SETTINGS[o.setting]}`}。`
        : `${o.asker} 无法登录 ${o.node}：它的${isSurelyALine(o.setting) ? ` ${SETTINGS[o.setting]} ` : '密码'}与 ${o.node} 的密码不一致。`,
    commandRenamed: (o) => `${o.asker} 需要 ${o.command} 命令，但 ${o.node} 已用 rename-command 改掉了它。`,
    commandDenied: (o) => `${o.asker} 需要 ${o.command} 命令，但它在 ${o.node} 上的 ACL 用户无权执行。`,
    boundToLoopback: (o) => `${o.asker} 连不上 ${o.node}：后者的 bind 只写了回环地址。`,
    separateNetworks: (o) => `${o.asker} 连不上 ${o.node}：两个容器不在同一个网络里。`,
    noAnswer: (o) => `${o.asker} 得不到 ${o.node} 的回应。`,
    notFound: (o) => `${o.asker} 没有发现 ${o.node} 的存在。`,
    masterNamesDiffer: (o) => `${o.asker} 和 ${o.node} 给主节点起的名字不同，因此互不计票。`,
    misconfigured: (o) =>
      `${o.asker} 的 ${SETTINGS[o.setting]} 写的是 ${o.address}，从它那里到不了 ${o.node}。`,
    busUnreachable: (o) =>
      `${o.asker} 在端口 ${o.port} 上得不到 ${o.node} 集群总线的回应。这个端口也必须像客户端端口一样正确地发布或通告。`,
    sharedId: (o) => `${o.asker} 和 ${o.node} 的 myid 相同，都把对方的消息当成了自己的。`,
    startsAsReplica: (o) => `${o.node} 本应是主节点，但它的 replicaof 让它成了 ${o.address} 的从节点。`,
    notReplicating: (o) => `${o.asker} 没有在复制 ${o.node}。`,
    exited: (o) => `${o.node} 一启动就退出了${o.error ? `，它的报错是：“${o.error}”` : '。'}`,
  },
};

export function obstacleInWords(obstacle: Obstacle, language: 'en' | 'zh'): string {
  return (OBSTACLE_TEXT[language][obstacle.kind] as (obstacle: Obstacle) => string)(obstacle);
}
