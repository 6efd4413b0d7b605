import type { Refusal } from '../../../../shared/obstacles.ts';
import type { RosterEntry } from '../../../scenario/roster.ts';
import { say } from '../../words.ts';
import { type Candidate, forNodes, type Remedies } from '../candidate.ts';
import type { Draft, Value } from '../draft.ts';

/** What Redis's own documentation grants the user of a sentinel, and that of a replica. */
const RIGHTS = {
  sentinel:
    'allchannels +multi +exec +slaveof +ping +subscribe +publish +config|rewrite +role +info +client|setname +client|kill +script|kill',
  replica: '+psync +replconf +ping',
  client: '~* +@read +@write +@connection +role +cluster|slots',
};

const OPEN_PORT = say(
  'Whoever can reach the port can then connect, so keep it behind a firewall or set a password.',
  '此后任何能访问该端口的人都能连接，所以请用防火墙保护它，或者设置密码。',
);
const PASSWORD_IN_FILE = say('The password then stands in one more place.', '密码因此又多了一处要保管。');

/** For servers that turn their peers or their clients away. */
export const ACCESS_REMEDIES: Remedies = {
  boundToLoopback: ({ deployment }) => {
    const bound = deployment.nodes.filter((node) =>
      /^(-?(127\.\S+|::1|localhost) ?)+$/.test(String(deployment.get(node, 'bind'))),
    );
    return forNodes(bound, (names) => ({
      title: say(
        `Let ${names.en} listen beyond the loopback address.`,
        `让 ${names.zh} 监听回环地址以外的地址。`,
      ),
      price: OPEN_PORT,
      apply: (draft) => bound.forEach((node) => draft.set([node], 'bind', '0.0.0.0')),
    }));
  },

  protectedMode: ({ deployment }) => {
    const isProtected = (node: RosterEntry): boolean =>
      deployment.isOn(node, 'protected-mode') && !deployment.get(node, 'requirepass');
    const [servers, sentinels] = [
      deployment.servers.filter(isProtected),
      deployment.sentinels.filter(isProtected),
    ];
    return forNodes([...servers, ...sentinels], (names) => ({
      title: say(`Turn protected mode off on ${names.en}.`, `关闭 ${names.zh} 的保护模式。`),
      price: OPEN_PORT,
      apply: (draft) => [servers, sentinels].forEach((nodes) => draft.set(nodes, 'protected-mode', 'no')),
    }));
  },

  passwordMismatch: ({ deployment, finding: { reason } }) => {
    const node = reason?.kind === 'passwordRefused' && deployment.node(reason.node);
    if (!node) return [];
    if (node.role === 'sentinel')
      return reason.setting === 'client' ? [] : [oneSentinelPassword(deployment, node)];
    const master = deployment.masterOf(node);
    const password = passwordOf(deployment, master, reason.setting);
    const strays = deployment
      .shardOf(node)
      .filter((each) => deployment.get(each, 'requirepass') !== deployment.get(master, 'requirepass'));
    return [
      ...(reason.setting === 'masterauth' ? [masterauthOf(deployment, master, password)] : []),
      ...(reason.setting === 'auth-pass' ? [authPassOf(master, password)] : []),
      ...forNodes(strays, (names) => ({
        title: say(
          `Give ${names.en} the same password as ${master.name}.`,
          `让 ${names.zh} 使用与 ${master.name} 相同的密码。`,
        ),
        price: say(
          'Clients that connect to a replica need the new password.',
          '连接从节点的客户端要改用新密码。',
        ),
        apply: (draft) => draft.set(strays, 'requirepass', deployment.get(master, 'requirepass')),
      })),
    ];
  },

  commandRenamed: ({ deployment, finding: { reason } }) =>
    reason?.kind === 'commandRenamed'
      ? [...toldOfRenaming(deployment, reason.command), ...restored(deployment, reason.command)]
      : [],

  commandDenied: ({ deployment, finding: { reason } }) =>
    reason?.kind === 'commandDenied' ? granted(deployment, reason) : [],
};

/** That of the ACL user which replicas or sentinels log in as, if they name one. */
function passwordOf(deployment: Draft, master: RosterEntry, setting: string): Value | undefined {
  const user = setting === 'auth-pass' ? sentinelUserOf(deployment) : replicaUserOf(deployment, master);
  const line = linesOf(deployment.get(master, 'user')).find((each) => each.startsWith(`${user} `));
  return / >(\S+)/.exec(line ?? '')?.[1] ?? deployment.get(master, 'requirepass');
}

function sentinelUserOf(deployment: Draft): string {
  const [watch] = deployment.sentinels.flatMap((sentinel) => deployment.watchesOf(sentinel));
  return String(watch?.settings['auth-user'] ?? 'default');
}

function replicaUserOf(deployment: Draft, master: RosterEntry): string {
  return String(
    deployment
      .shardOf(master)
      .map((node) => deployment.get(node, 'masteruser'))
      .find(Boolean) ?? 'default',
  );
}

/** Masters get it too, as each may come back as a replica, and so do other shards that have the same password. */
function masterauthOf(deployment: Draft, master: RosterEntry, password: Value | undefined): Candidate {
  const servers = deployment.servers.filter(
    (node) => passwordOf(deployment, deployment.masterOf(node), 'masterauth') === password,
  );
  return {
    title: password
      ? say(
          `Set masterauth to the password of ${master.name}, on replicas and masters alike.`,
          `在主节点和从节点上，都把 masterauth 设为 ${master.name} 的密码。`,
        )
      : say(
          `Take masterauth out, as ${master.name} has no password.`,
          `去掉 masterauth，因为 ${master.name} 没有密码。`,
        ),
    price: password ? PASSWORD_IN_FILE : say('None.', '没有。'),
    apply: (draft) => draft.set(servers, 'masterauth', password),
  };
}

function authPassOf(master: RosterEntry, password: Value | undefined): Candidate {
  return {
    title: say(`Give the sentinels the password of ${master.name}.`, `把 ${master.name} 的密码告诉哨兵。`),
    price: PASSWORD_IN_FILE,
    apply: (draft) => draft.setWatch('auth-pass', password, master),
  };
}

function oneSentinelPassword(deployment: Draft, sentinel: RosterEntry): Candidate {
  const password = deployment.get(sentinel, 'requirepass');
  return {
    title: say(
      `Give all the sentinels the password of ${sentinel.name}.`,
      `让所有哨兵都使用 ${sentinel.name} 的密码。`,
    ),
    price: say('Clients need that password to ask a sentinel.', '客户端询问哨兵时也要用这个密码。'),
    apply(draft) {
      draft.set(draft.sentinels, 'requirepass', password);
      draft.set(draft.sentinels, 'sentinel-pass', undefined);
      draft.topology.clients = { ...draft.topology.clients, sentinelPassword: String(password) };
    },
  };
}

function linesOf(value: Value | undefined): string[] {
  return [value ?? []].flat().map(String);
}

function isRenamingOf(command: string, line: string): boolean {
  return line.toUpperCase().startsWith(`${command} `);
}

function toldOfRenaming(deployment: Draft, command: string): Candidate[] {
  const [line] = deployment.servers
    .flatMap((node) => linesOf(deployment.get(node, 'rename-command')))
    .filter((each) => isRenamingOf(command, each));
  if (!line || /(""|'')$/.test(line) || deployment.sentinels.length === 0) return [];
  const apply = (draft: Draft): void => {
    for (const sentinel of draft.sentinels)
      for (const { name } of draft.watchesOf(sentinel)) {
        const config = (((draft.options(sentinel).monitors ??= {})[name] ??= {}).config ??= {});
        config['rename-command'] = [
          ...linesOf(config['rename-command']).filter((each) => !isRenamingOf(command, each)),
          line,
        ];
      }
  };
  const title = say(`Tell the sentinels the new name of ${command}.`, `把 ${command} 的新名字告诉哨兵。`);
  return [
    {
      title,
      price: say('The new name then stands in their files too.', '新名字因此也会出现在哨兵的配置文件里。'),
      apply,
    },
  ];
}

function restored(deployment: Draft, command: string): Candidate[] {
  const renamers = deployment.nodes.filter((node) =>
    linesOf(deployment.get(node, 'rename-command')).some((line) => isRenamingOf(command, line)),
  );
  const apply = (draft: Draft): void => {
    const kept = renamers.map((node) =>
      linesOf(draft.get(node, 'rename-command')).filter((line) => !isRenamingOf(command, line)),
    );
    const isAlike = kept.every((lines) => lines.join() === kept[0].join());
    const groups = isAlike ? [renamers] : renamers.map((node) => [node]);
    groups.forEach((nodes, index) =>
      draft.set(nodes, 'rename-command', kept[index].length > 0 ? kept[index] : undefined),
    );
  };
  return forNodes(renamers, (names) => ({
    title: say(`Stop renaming ${command} on ${names.en}.`, `不要再在 ${names.zh} 上重命名 ${command}。`),
    price: say(
      `Any client can then run ${command}, unless an ACL forbids it.`,
      `此后任何客户端都能执行 ${command}，除非用 ACL 禁止。`,
    ),
    apply,
  }));
}

function granted(deployment: Draft, { asker, node: target }: Refusal): Candidate[] {
  const [from, to] = [deployment.node(asker), deployment.node(target)];
  if (!to || to.role === 'sentinel') return [];
  const role = !from ? 'client' : from.role === 'sentinel' ? 'sentinel' : 'replica';
  const user = {
    client: deployment.topology.clients?.user ?? 'default',
    sentinel: sentinelUserOf(deployment),
    replica: replicaUserOf(deployment, to),
  }[role];
  const widened = (line: string): string => {
    const words = line.split(' ');
    return words[0] === user
      ? [...words, ...RIGHTS[role].split(' ').filter((right) => !words.includes(right))].join(' ')
      : line;
  };
  const holders = deployment.servers.filter((node) =>
    linesOf(deployment.get(node, 'user')).some((line) => widened(line) !== line),
  );
  return forNodes(holders, () => ({
    title: say(
      `Give the ACL user of ${asker} the rights that it needs.`,
      `给 ${asker} 所用的 ACL 用户加上所需的权限。`,
    ),
    price: say('Whoever has its password gets those rights too.', '知道这个用户密码的人也会得到这些权限。'),
    apply: (draft) =>
      holders.forEach((node) =>
        draft.set([node], 'user', linesOf(deployment.get(node, 'user')).map(widened)),
      ),
  }));
}
