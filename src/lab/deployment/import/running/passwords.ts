import type { Instance } from '../instance.ts';
import { NOWHERE, type Report } from '../report.ts';
import { liveSetting } from './live-settings.ts';
import type { Members } from './members.ts';
import { RUNNING } from './reasons.ts';

/**
 * CONFIG GET shows `requirepass` and `masterauth`, but not ACL users, and no command shows the password that a
 * sentinel gives. What cannot be seen is taken to be whatever makes the links that are up work.
 */
export function completePasswords(members: Members, report: Report): void {
  const seen = [...members.pasted].filter(([node]) => node.config?.fields.has('masterauth'));
  const linked = seen
    .filter(([node]) => node.said('master_link_status') === 'up')
    .map(([, instance]) => instance);
  const isSeen = (server: Instance | undefined): boolean => seen.some(([, instance]) => instance === server);
  const byUser = linked.find((replica) => {
    const master = members.masterOf(replica);
    return (
      replica.value('masteruser') ??
      (replica.value('masterauth') && isSeen(master) && !master?.value('requirepass'))
    );
  });
  if (byUser) replaceUsers(members.servers, byUser, report);
  for (const server of members.servers.filter((each) => !isSeen(each))) {
    const follower = linked.find((replica) => members.masterOf(replica) === server);
    const password = follower ? follower.value('masterauth') : members.masterOf(server)?.value('requirepass');
    for (const name of password ? ['requirepass', 'masterauth'] : [])
      server.settings.push(liveSetting(server.place, name, password ?? ''));
  }
  for (const sentinel of members.sentinels) {
    for (const monitor of sentinel.all('sentinel monitor')) {
      const [name, host, port] = monitor.values;
      const password = members.at({ host, port: Number(port) })?.value('requirepass');
      if (!password) continue;
      sentinel.settings.push(liveSetting(monitor, 'sentinel auth-pass', name, password));
      report.add('assumed', NOWHERE, 'sentinel auth-pass', RUNNING.sentinelPassword);
    }
  }
}

/** One password stands for all the users. A server that would give none to a new master still gives none. */
function replaceUsers(servers: readonly Instance[], replica: Instance, report: Report): void {
  const password = replica.value('masterauth') ?? 'user';
  report.add(
    'assumed',
    replica.last('masteruser') ?? replica.last('masterauth') ?? replica.place,
    'ACL',
    RUNNING.users,
  );
  for (const server of servers) {
    const given = server.last('masterauth');
    server.settings = [
      ...server.settings.filter(({ name }) => !/^(requirepass|masterauth|masteruser|aclfile)$/.test(name)),
      liveSetting(server.last('requirepass') ?? server.place, 'requirepass', password),
      ...(given ? [liveSetting(given, 'masterauth', password)] : []),
    ];
  }
}
