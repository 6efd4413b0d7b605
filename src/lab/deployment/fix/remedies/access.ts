import type { Refusal } from '../../../../shared/obstacles.ts';
import type { RosterEntry } from '../../../scenario/roster.ts';
import { say } from '../../words.ts';
import { type Candidate, forNodes, type Remedies } from '../candidate.ts';
import type { Draft } from '../draft.ts';
import { replicaUserOf, sentinelUserOf } from './passwords.ts';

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

/** For servers that turn their peers or their clients away, for any reason but a password. */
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

  commandRenamed: ({ deployment, finding: { reason } }) =>
    reason?.kind === 'commandRenamed'
      ? [...toldOfRenaming(deployment, reason.command), ...restored(deployment, reason.command)]
      : [],

  commandDenied: ({ deployment, finding: { reason } }) =>
    reason?.kind === 'commandDenied' ? granted(deployment, reason) : [],
};

function isRenamingOf(command: string, line: string): boolean {
  return line.toUpperCase().startsWith(`${command} `);
}

function toldOfRenaming(deployment: Draft, command: string): Candidate[] {
  const [line] = deployment.servers
    .flatMap((node) => deployment.getAll(node, 'rename-command'))
    .filter((each) => isRenamingOf(command, each));
  if (!line || /(""|'')$/.test(line) || deployment.sentinels.length === 0) return [];
  const apply = (draft: Draft): void => {
    for (const sentinel of draft.sentinels)
      for (const { name } of draft.watchesOf(sentinel)) {
        const config = (((draft.options(sentinel).monitors ??= {})[name] ??= {}).config ??= {});
        config['rename-command'] = [
          ...[config['rename-command'] ?? []].flat().filter((each) => !isRenamingOf(command, String(each))),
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
    deployment.getAll(node, 'rename-command').some((line) => isRenamingOf(command, line)),
  );
  const apply = (draft: Draft): void => {
    const kept = renamers.map((node) =>
      draft.getAll(node, 'rename-command').filter((line) => !isRenamingOf(command, line)),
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
    deployment.getAll(node, 'user').some((line) => widened(line) !== line),
  );
  return forNodes(holders, () => ({
    title: say(
      `Give the ACL user of ${asker} the rights that it needs.`,
      `给 ${asker} 所用的 ACL 用户加上所需的权限。`,
    ),
    price: say('Whoever has its password gets those rights too.', '知道这个用户密码的人也会得到这些权限。'),
    apply: (draft) =>
      holders.forEach((node) => draft.set([node], 'user', deployment.getAll(node, 'user').map(widened))),
  }));
}
