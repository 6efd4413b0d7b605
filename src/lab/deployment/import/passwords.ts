import { fromText } from '../../../sim/bytes.ts';
import { hashPassword } from '../../../redis/acl/user.ts';
import { profileOf } from '../../../redis/profiles/engines.ts';
import type { Topology } from '../../scenario/schema.ts';
import type { Findings, Instance, Setting } from './instance.ts';
import { WHY } from './reasons.ts';
import type { Report } from './report.ts';
import { spelt } from './settings.ts';
import { UNKNOWN_VALUE } from './variables.ts';

const DEFAULT_USER = 'default';
const OPEN_DEFAULT_USER = [DEFAULT_USER, 'on', 'nopass', '~*', '&*', '+@all'];

/** Numbers each secret in the order that it is met, so a stand-in says nothing of it but which others it equals. */
class StandIns {
  private readonly bySecret = new Map<string, string>();

  constructor(private readonly prefix: string) {}

  get count(): number {
    return this.bySecret.size;
  }

  of(secret: string): string {
    const standIn = this.bySecret.get(secret) ?? `${this.prefix}-${this.bySecret.size + 1}`;
    this.bySecret.set(secret, standIn);
    return standIn;
  }
}

/** Replaces every password, user name and new name of a command. It runs before anything can quote one. */
export function replaceSecrets({ instances, creations, report }: Findings): void {
  const [passwords, users, commands] = ['password', 'user', 'command'].map((prefix) => new StandIns(prefix));
  const unset: Setting[] = [];
  const replaced = (setting: Setting, instance: Instance): string[] => {
    const { name, values } = setting;
    // An ACL may give a password as its hash, so passwords are compared by their hashes.
    const password = (text: string): string => {
      if (UNKNOWN_VALUE.test(text)) unset.push(setting);
      return text && passwords.of(hashPassword(fromText(text)));
    };
    const user = (text: string): string => (text === '' || text === DEFAULT_USER ? text : users.of(text));
    const command = (text: string): string =>
      text === '' || profileOf(instance.engine).commands.byName.has(text.toLowerCase())
        ? text
        : commands.of(text.toLowerCase());
    const rule = (text: string): string => {
      if (/^[<>]/.test(text)) return text[0] + password(text.slice(1));
      if (!/^[#!][\da-f]{64}$/.test(text)) return text;
      return (text[0] === '#' ? '>' : '<') + passwords.of(text.slice(1));
    };
    const at = (index: number, replace: (text: string) => string): string[] =>
      values.map((value, each) => (each === index ? replace(value) : value));
    if (/^(requirepass|masterauth|sentinel sentinel-pass)$/.test(name)) return at(0, password);
    if (/^(masteruser|sentinel sentinel-user)$/.test(name)) return at(0, user);
    if (name === 'sentinel auth-pass') return at(1, password);
    if (name === 'sentinel auth-user') return at(1, user);
    if (name === 'rename-command') return at(1, command);
    if (name === 'sentinel rename-command') return at(2, command);
    return name === 'user' ? values.map((value, index) => (index === 0 ? user(value) : rule(value))) : values;
  };
  for (const instance of instances)
    instance.settings = withAclFile(instance, report).map((setting) => ({
      ...setting,
      values: replaced(setting, instance),
    }));
  for (const creation of creations)
    creation.password &&= passwords.of(hashPassword(fromText(creation.password)));
  if (passwords.count > 1)
    for (const setting of unset) report.add('unknown', setting, spelt(setting), WHY.unsetPassword);
}

/** An ACL file's users become `user` lines. As in Redis, its default user overrides `requirepass`. */
function withAclFile(instance: Instance, report: Report): Setting[] {
  const { settings, aclUsers } = instance;
  const aclFile = instance.last('aclfile');
  if (!aclFile?.values[0]) return settings;
  if (!aclUsers) report.add('missing', aclFile, 'aclfile', WHY.notGiven);
  // An ACL file knows no quoting, so a lone quote in a password is no error.
  const users = aclUsers?.map((setting) => ({ ...setting, isUnbalanced: false })) ?? [];
  const isOpen = aclUsers !== undefined && !users.some(({ values }) => values[0] === DEFAULT_USER);
  const open = { ...aclFile, name: 'user', spelling: 'user', values: OPEN_DEFAULT_USER };
  return [...settings.filter(({ name }) => name !== 'aclfile'), ...users, ...(isOpen ? [open] : [])];
}

interface Account {
  user: string;
  /** Empty if it needs none. */
  password: string;
  isUnrestricted: boolean;
}

/** Those that can log in, the default user first. */
function accountsOf(instance: Instance): Account[] {
  const lines = instance.all('user').map(({ values }) => values);
  const required = instance.value('requirepass');
  if (!lines.some(([user]) => user === DEFAULT_USER))
    lines.push(required ? OPEN_DEFAULT_USER.with(2, `>${required}`) : OPEN_DEFAULT_USER);
  const accounts = lines.flatMap(([user, ...written]): Account[] => {
    const rules = written.slice(written.lastIndexOf('reset') + 1);
    const password = rules.findLast((rule) => /^(>|nopass$)/i.test(rule))?.replace(/^>|^nopass$/i, '');
    const isOn = rules.findLast((rule) => /^(on|off)$/i.test(rule))?.toLowerCase() === 'on';
    // A sentinel has no keys.
    const isUnrestricted =
      (instance.isSentinel || rules.some((rule) => /^(~\*|allkeys)$/i.test(rule))) &&
      /^(\+@all|allcommands)$/i.test(
        rules.findLast((rule) => /^(-|\+@all$|(all|no)commands$)/i.test(rule)) ?? '',
      );
    return isOn && password !== undefined ? [{ user, password, isUnrestricted }] : [];
  });
  return accounts.toSorted((a, b) => +(b.user === DEFAULT_USER) - +(a.user === DEFAULT_USER));
}

/** Whom a client of these nodes logs in as. The first node decides, so another that differs turns it away. */
function accountFor(
  nodes: readonly Instance[],
  everyone: readonly Instance[],
  report: Report,
): Account | undefined {
  const [first] = nodes;
  if (!first) return undefined;
  const accounts = accountsOf(first);
  const unrestricted = accounts.find(({ isUnrestricted }) => isUnrestricted);
  if (unrestricted) return unrestricted;
  // Widening a user that the nodes themselves log in as would hide a permission that they lack.
  const isOfNodes = (user: string): boolean =>
    everyone.some(({ settings }) =>
      settings.some(
        ({ name, values }) => /(master|auth-|sentinel-)user$/.test(name) && values.at(-1) === user,
      ),
    );
  const account = accounts.find(({ user }) => user !== DEFAULT_USER && !isOfNodes(user));
  const line = first.all('user').find(({ values }) => values[0] === (account ?? accounts.at(0))?.user);
  report.add(
    account ? 'assumed' : 'unknown',
    line ?? first.place,
    'user …',
    account ? WHY.widenedUser : WHY.noClientUser,
  );
  for (const { values } of nodes.flatMap((node) => node.all('user')))
    if (values[0] === account?.user) values.push('~*', '&*', '+@all');
  return account ?? accounts.at(0);
}

/** How an application that is set up rightly logs in. The first server is a master. */
export function loginsOf(
  servers: readonly Instance[],
  sentinels: readonly Instance[],
  report: Report,
): Topology['clients'] {
  const everyone = [...servers, ...sentinels];
  const [data, watching] = [servers, sentinels].map((nodes) => accountFor(nodes, everyone, report));
  const stranger = servers.find(
    (server) =>
      !server.upstream &&
      !server.isClustered &&
      !server.isSpare &&
      !accountsOf(server).some(
        ({ user, password }) => password === '' || (user === data?.user && password === data.password),
      ),
  );
  if (stranger && data) report.add('unknown', stranger.place, stranger.label, WHY.severalLogins);
  const userOf = (account?: Account): string | undefined =>
    account?.user === DEFAULT_USER ? undefined : account?.user;
  // A user that needs no password takes any.
  const passwordOf = (account?: Account): string | undefined =>
    account?.password || (userOf(account) && 'any');
  return {
    user: userOf(data),
    password: passwordOf(data),
    sentinelUser: userOf(watching),
    sentinelPassword: passwordOf(watching),
  };
}

/** The lab creates a cluster with the clients' password. The script that really does so may have another, or none. */
export function compareCreator(
  { creations: [creation], report }: Findings,
  logins: Topology['clients'],
): void {
  const isByScript = creation !== undefined && 'password' in creation;
  if (
    isByScript &&
    logins?.password !== undefined &&
    logins.user === undefined &&
    creation.password !== logins.password
  )
    report.add('unknown', creation, 'redis-cli --cluster create', WHY.creatorRefused);
}

/** Whether its default user needs a password or is turned off, which lifts protected mode. */
export function isGuarded(instance: Instance): boolean {
  return !accountsOf(instance).some(({ user, password }) => user === DEFAULT_USER && password === '');
}

/** Names the commonest mismatch in the report. The simulation finds the others. */
export function comparePasswords(
  servers: readonly Instance[],
  sentinels: readonly Instance[],
  report: Report,
): void {
  const guarded = servers.filter((server) => server.value('requirepass') && !server.last('user'));
  for (const node of [...servers, ...sentinels]) {
    if (node.impliedRole || node.isIncomplete || node.isSpare) continue;
    // Where failovers happen, any node of a shard may come to follow any other.
    const mayFailOver = sentinels.length > 0 || node.isClustered;
    const dials = (peer: Instance): boolean =>
      node.isSentinel
        ? [...node.monitors.values()].some(({ master }) => master.root === peer.root)
        : peer === node.upstream || (mayFailOver && peer !== node && peer.root === node.root);
    const offered = node.isSentinel
      ? node.all('sentinel auth-pass').map(({ values }) => values[1])
      : [node.value('masterauth')];
    const refuser = guarded.find((peer) => dials(peer) && !offered.includes(peer.value('requirepass')));
    const directive = node.isSentinel ? 'auth-pass' : 'masterauth';
    if (refuser)
      report.add('warning', node.place, node.label, WHY.passwordMismatch(directive, refuser.label));
  }
}
