import type { RosterEntry } from '../../../scenario/roster.ts';
import { say } from '../../words.ts';
import { type Candidate, type Case, forNodes, NO_PRICE, type Remedies } from '../candidate.ts';
import type { Draft } from '../draft.ts';
import { resolvingNames } from './addresses.ts';

const OWN_FOLDER = say(
  'Redis replaces that file, so each node needs its own copy, in a folder that is writable and lasts.',
  'Redis 会替换这个文件，所以每个节点都需要自己的一份，放在可写且持久的目录里。',
);

/** For nodes that cannot start, or that forget something when they restart. */
export const FILE_REMEDIES: Remedies = {
  readOnlyConfig: ({ deployment }) => {
    const sentinels = deployment.sentinels.filter(
      ({ configFile }) => configFile === 'readOnly' || configFile === 'none',
    );
    return forNodes(sentinels, (names) => ({
      title: say(
        `Give ${names.en} a writable config file: mount its folder without :ro, or copy the file at start.`,
        `给 ${names.zh} 一个可写的配置文件：挂载它所在的目录并去掉 :ro，或者在启动时复制一份。`,
      ),
      price: OWN_FOLDER,
      apply: (draft) => sentinels.forEach((node) => delete draft.options(node).configFile),
    }));
  },

  exitsAtStart: (given) => {
    const failing = given.deployment.nodes.filter(({ failsAt }) => failsAt);
    return [
      ...forNodes(failing, (names) => ({
        title: say(
          `Mend the start-up of ${names.en}, so that Redis runs at every start. The import's warning says what stops it.`,
          `修好 ${names.zh} 的启动过程，让 Redis 每次都能运行。导入时的警告说明了原因。`,
        ),
        price: NO_PRICE,
        apply: (draft) => failing.forEach((node) => delete draft.options(node).failsAt),
      })),
      ...resolvingNames(given),
      ...onDisk(given),
    ];
  },

  demotedAtRestart: ({ deployment }) => {
    const forgetful = deployment.servers.filter(
      ({ role, configFile = 'writable', flags = {} }) =>
        role === 'replica' && (configFile !== 'writable' || 'replicaof' in flags),
    );
    return forNodes(forgetful, (names) => ({
      title: say(
        `Start ${names.en} from a config file that Redis can rewrite, with replicaof in that file.`,
        `让 ${names.zh} 从 Redis 能改写的配置文件启动，并把 replicaof 写在该文件里。`,
      ),
      price: OWN_FOLDER,
      apply: (draft) => forgetful.forEach((node) => keepRoleInFile(draft, node)),
    }));
  },

  sharedId: ({ deployment }) =>
    forNodes(deployment.sentinels, () => ({
      title: say(
        'Take the myid line out of the config that the sentinels were copied from.',
        '从哨兵们共同复制的那份配置里去掉 myid 这一行。',
      ),
      price: say('None. Each sentinel then makes up an id of its own.', '没有。每个哨兵会自己生成一个 ID。'),
      apply(draft) {
        for (const node of draft.sentinels) {
          const kept = draft.getAll(node, 'sentinel').filter((line) => !line.startsWith('myid '));
          draft.set([node], 'sentinel', kept.length > 0 ? kept : undefined);
        }
      },
    })),

  volatileData: onDisk,
  lostIdentity: onDisk,
  cannotSave: onDisk,

  emptyRestart: ({ deployment }) => {
    const servers = deployment.servers.filter((node) => !deployment.isOn(node, 'appendonly'));
    return forNodes(servers, (names) => ({
      title: say(`Turn the AOF on for ${names.en}.`, `为 ${names.zh} 开启 AOF。`),
      price: say(
        'Every write also goes to disk. On a server that has data, run CONFIG SET appendonly yes first: restarted with only the new line, it would ignore its snapshot.',
        '每次写入都要再写一次磁盘。已有数据的服务器请先执行 CONFIG SET appendonly yes：只改配置就重启的话，它会忽略原有的快照。',
      ),
      apply: (draft) => draft.set(servers, 'appendonly', 'yes'),
    }));
  },

  unsyncedWrites: ({ deployment }) =>
    forNodes(deployment.servers, () => ({
      title: say(
        'Sync the AOF before each write is acknowledged.',
        '每次写入都先把 AOF 同步到磁盘，再向客户端确认。',
      ),
      price: say('Every write waits for the disk.', '每次写入都要等待磁盘。'),
      apply(draft) {
        draft.set(draft.servers, 'appendonly', 'yes');
        draft.set(draft.servers, 'appendfsync', 'always');
      },
    })),
};

function onDisk({ deployment }: Case): Candidate[] {
  const nodes = deployment.nodes.filter(({ storage = 'disk' }) => storage !== 'disk');
  return forNodes(nodes, (names) => ({
    title: say(
      `Keep the data folder of ${names.en} on a writable volume, in place of a tmpfs or a read-only mount.`,
      `把 ${names.zh} 的数据目录放在可写的卷上，不再用 tmpfs 或只读挂载。`,
    ),
    price: say(
      'It takes room on a disk, and writes are as slow as that disk.',
      '会占用磁盘空间，写入速度也取决于这块磁盘。',
    ),
    apply: (draft) => nodes.forEach((node) => delete draft.options(node).storage),
  }));
}

/** The other flags stay as they are. */
function keepRoleInFile(draft: Draft, node: RosterEntry): void {
  const options = draft.options(node);
  const { replicaof, ...flags } =
    options.configFile === 'none' ? { ...options.config, ...options.flags } : (options.flags ?? {});
  const config = options.configFile === 'none' ? {} : options.config;
  Object.assign(options, { flags, config: { ...config, ...(replicaof !== undefined && { replicaof }) } });
  delete options.configFile;
  delete options.attachedLive;
}
