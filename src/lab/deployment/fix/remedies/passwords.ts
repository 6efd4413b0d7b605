import type { RosterEntry } from '../../../scenario/roster.ts';
import { say } from '../../words.ts';
import { type Candidate, forNodes, NO_PRICE, type Remedies } from '../candidate.ts';
import type { Draft, Value } from '../draft.ts';

const PASSWORD_IN_FILE = say('The password then stands in one more place.', '密码因此又多了一处要保管。');

/** For a replica or a sentinel that cannot log in. */
export const PASSWORD_REMEDIES: Remedies = {
  passwordMismatch: ({ deployment, finding: { reason } }) => {
    const node = reason?.kind === 'passwordRefused' && deployment.node(reason.node);
    if (!node) return [];
    const asker = deployment.node(reason.asker);
    const asItsUser = asker ? namingItsUser(deployment, asker, node) : [];
    if (node.role === 'sentinel') return asker ? [...asItsUser, oneSentinelPassword(deployment, node)] : [];
    const master = deployment.masterOf(node);
    const password = passwordOf(deployment, master, reason.setting);
    const strays = deployment
      .shardOf(node)
      .filter((each) => deployment.get(each, 'requirepass') !== deployment.get(master, 'requirepass'));
    return [
      ...asItsUser,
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
};

/** The asker has the password of an ACL user of that node, and logs in under another name or none. */
function namingItsUser(deployment: Draft, asker: RosterEntry, node: RosterEntry): Candidate[] {
  const { directive, password, setTo } = loginOf(deployment, asker, node);
  const [user] =
    deployment
      .getAll(node, 'user')
      .map((line) => line.split(' '))
      .find((words) => words.includes(`>${String(password)}`)) ?? [];
  // Bitnami's sentinels have no variable for a user.
  const isByVariables = asker.role === 'sentinel' && deployment.sourceOf(asker, directive)?.as === 'variable';
  if (user === undefined || isByVariables) return [];
  return [
    {
      title: say(
        `Set ${directive} to the ACL user whose password ${asker.name} already has.`,
        `${asker.name} 已有某个 ACL 用户的密码，把 ${directive} 设为这个用户。`,
      ),
      price: NO_PRICE,
      apply: (draft) => setTo(draft, user),
    },
  ];
}

/** How one node logs in to another. */
interface Login {
  /** The one that names the user. */
  directive: string;
  password: Value | undefined;
  /** Names that user, on every node that logs in the same way. */
  setTo: (draft: Draft, user: string) => void;
}

function loginOf(deployment: Draft, asker: RosterEntry, node: RosterEntry): Login {
  if (asker.role === 'sentinel' && node.role !== 'sentinel') {
    const master = deployment.masterOf(node);
    const index = deployment.masters.findIndex(({ name }) => name === master.name);
    return {
      directive: 'auth-user',
      password: deployment.watchesOf(asker).at(index)?.settings['auth-pass'],
      setTo: (draft, user) => draft.setWatch('auth-user', user, master),
    };
  }
  const [directive, secret, peers] =
    asker.role === 'sentinel'
      ? ['sentinel-user', 'sentinel-pass', deployment.sentinels]
      : ['masteruser', 'masterauth', deployment.servers];
  const password = deployment.get(asker, secret);
  const alike = peers.filter((peer) => deployment.get(peer, secret) === password);
  return { directive, password, setTo: (draft, user) => draft.set(alike, directive, user) };
}

/** That of the ACL user which replicas or sentinels log in as, if they name one. */
function passwordOf(deployment: Draft, master: RosterEntry, setting: string): Value | undefined {
  const user = setting === 'auth-pass' ? sentinelUserOf(deployment) : replicaUserOf(deployment, master);
  const line = deployment.getAll(master, 'user').find((each) => each.startsWith(`${user} `));
  return / >(\S+)/.exec(line ?? '')?.[1] ?? deployment.get(master, 'requirepass');
}

export function sentinelUserOf(deployment: Draft): string {
  const [watch] = deployment.sentinels.flatMap((sentinel) => deployment.watchesOf(sentinel));
  return String(watch?.settings['auth-user'] ?? 'default');
}

export function replicaUserOf(deployment: Draft, master: RosterEntry): string {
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
    price: password ? PASSWORD_IN_FILE : NO_PRICE,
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
