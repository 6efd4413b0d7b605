// Bitnami's images write their config from variables, each time that they start.
import type { Words } from '../../words.ts';
import { COMPOSE_WHY } from '../compose-reasons.ts';
import type { Place } from '../report.ts';
import type { Call, Status } from '../shell/program.ts';
import { contentOf, ended, type Text, textAt, wholeLines } from '../shell/text.ts';
import { isKnown } from '../variables.ts';
import type { Image } from './images.ts';
import type { MadeLine } from './launch.ts';
import type { Run } from './run.ts';

/** Variables that the scripts read, or that people commonly set in vain, and that cannot change a drill. */
const HARMLESS =
  /^(DATABASE|HOST|PORT|IO_THREADS.*|(SENTINEL_)?TLS_.*|(MASTER|PRIMARY)_PORT|DNS_RETRIES|CLUSTER_(SLEEP|DNS)_.*|SENTINEL_(AOF_ENABLED|DATABASE|DATA_DIR|DISABLE_COMMANDS))$/;
/** Each is read by one of the three images, so the other two are known to ignore it. */
const OF_A_SIBLING =
  /^(PASSWORD|PORT_NUMBER|AOF_ENABLED|REPLICATION_MODE|REPLICA_(IP|PORT)|EXTRA_FLAGS|DISABLE_COMMANDS|NODES|CLUSTER_(CREATOR|REPLICAS)|(MASTER|PRIMARY)_(HOST|PORT_NUMBER|PASSWORD|SET|USER|NAME)|SENTINEL_(HOST|PORT|PORT_NUMBER|QUORUM|PASSWORD|(MASTER|PRIMARY)_(NAME|HOST|SET)|DOWN_AFTER(_MILLISECONDS)?|FAILOVER(_TIMEOUT)?|PARALLEL_SYNCS))$/;
/** The stock config has these as comments, and the scripts set only what a config already mentions. */
const MENTIONED =
  'requirepass masterauth replica-announce-ip replica-announce-port aclfile cluster-announce-ip cluster-announce-port cluster-announce-bus-port cluster-announce-hostname cluster-preferred-endpoint-type';

/** Before Redis 6.2 the scripts differed, and Sentinel had no need of `resolve-hostnames`. */
function isEarly({ version = '' }: Image): boolean {
  return /^([1-5]\b|6\.0)/.test(version);
}

/** Whether a variable that no script was seen to read may still be read by some release of the image. */
export function mayBeRead(name: string, image: Image): boolean {
  if (isEarly(image) && /^REDIS_(MASTER_|SENTINEL_)?PORT$/.test(name)) return true;
  const [, own] = /^(?:REDIS|VALKEY)_(.*?)(?:_FILE)?$/.exec(name) ?? [];
  return own !== undefined && !HARMLESS.test(own) && !OF_A_SIBLING.test(own);
}

export function asBitnami(image: Image, product: string, role: string | undefined): Image {
  const { name, files } = image;
  const scripts = `/opt/bitnami/scripts/${[product, role].filter(Boolean).join('-')}`;
  const [home, data] = [`/opt/bitnami/${product}`, `/bitnami/${product}/data`];
  const stock =
    role === 'sentinel'
      ? ['bind 0.0.0.0', 'protected-mode no', 'dir /tmp']
      : ['bind 127.0.0.1', 'protected-mode yes', 'port 6379', 'appendonly no', `dir ${data}`]
          .concat(role === 'cluster' ? ['cluster-enabled yes'] : ['save ""', 'daemonize yes'])
          .concat(MENTIONED.split(' ').map((directive) => `# ${directive} …`));
  const path = role === 'sentinel' ? `${home}-sentinel/etc/sentinel.conf` : `${home}/etc/${product}.conf`;
  files.put(path, textAt(name.place, `${stock.join('\n')}\n`), name.place);
  files.makeFolder(role === 'sentinel' ? `/bitnami/${product}-sentinel/conf` : data, 'root');
  for (const folder of ['/opt/bitnami', '/bitnami']) files.allow(folder, '*', true);
  const scriptsOf = (run: Run): Scripts => new Scripts(run, product, role, path);
  const enter = (call: Call, run: Run): Status => {
    if (call.args.join(' ').includes('/run.sh')) scriptsOf(run).setUp();
    return call.start(call.args);
  };
  const programs = new Map<string, (call: Call, run: Run) => Status>([
    ['/entrypoint.sh', enter],
    ['/setup.sh', (_, run) => scriptsOf(run).setUp()],
    ['/run.sh', (call, run) => scriptsOf(run).start(call)],
  ]);
  return {
    ...image,
    maker: 'bitnami',
    user: '1001',
    entrypoint: { value: [`${scripts}/entrypoint.sh`], place: name.place },
    command: { value: [`${scripts}/run.sh`], place: name.place },
    scriptAt: (called) => programs.get(called.replace(scripts, '')),
  };
}

class Scripts {
  private lines: MadeLine[] = [];

  constructor(
    private readonly run: Run,
    private readonly product: string,
    private readonly role: string | undefined,
    private readonly configPath: string,
  ) {}

  private get sentinelPath(): string {
    return `/bitnami/${this.product}-sentinel/conf/sentinel.conf`;
  }

  setUp(): Status {
    const { run, configPath } = this;
    const { files, shell } = run;
    const place = files.placeOf(configPath) ?? run.image.name.place;
    this.lines = [...wholeLines(files.read(configPath, place) ?? [])];
    if (this.role === 'sentinel') this.setUpSentinel();
    else if (!this.onlyCreates) {
      this.setUpServer();
      if (!files.write(configPath, ended(this.lines), { user: shell.user, place }))
        run.fail(place, COMPOSE_WHY.bitnamiConfig);
    }
    return 0;
  }

  start({ shell, args, streams, place }: Call): Status {
    const { run, product, configPath } = this;
    const start = (words: string[], at = place): Status =>
      shell.start([`${product}-server`, ...words, ...args], streams, at);
    if (this.role === 'sentinel') return start([this.sentinelPath, '--sentinel', '--daemonize', 'no']);
    const extra = this.get('EXTRA_FLAGS')?.split(/\s+/).filter(Boolean) ?? [];
    if (!this.role)
      return start(
        [configPath, '--daemonize', 'no', ...extra],
        extra.length > 0 ? this.placeOf('EXTRA_FLAGS') : place,
      );
    const port = this.get('PORT_NUMBER') ?? '6379';
    if (this.isYes('CLUSTER_CREATOR')) {
      const addresses = this.nodes().map((node) => {
        const [host, ownPort = port] = node.split(':');
        return `${run.resolve(host)?.[0] ?? host}:${ownPort}`;
      });
      const options = ['--cluster-replicas', this.get('CLUSTER_REPLICAS') ?? '1', '--cluster-yes'];
      shell.start(
        [`${product}-cli`, '--cluster', 'create', ...addresses, ...options],
        streams,
        this.placeOf('NODES'),
      );
    }
    if (this.onlyCreates) return 0;
    const password = this.get('PASSWORD') ?? '';
    const access = this.allowsEmpty
      ? ['--protected-mode', 'no']
      : ['--requirepass', password, '--masterauth', password];
    return start([configPath, '--port', port, ...access, ...extra], this.placeOf('PASSWORD'));
  }

  private setUpServer(): void {
    const { run, product } = this;
    const mode = this.role ? undefined : this.get('REPLICATION_MODE');
    const isReplica = mode === 'replica' || mode === 'slave';
    for (const name of ['PASSWORD', ...(isReplica ? ['MASTER_PASSWORD'] : [])])
      if (!this.get(name) && !this.allowsEmpty)
        this.refuse(name, COMPOSE_WHY.emptyPassword(this.nameOf(name)));
    if (mode && !isKnown(mode)) this.doubt('REPLICATION_MODE');
    else if (mode && !isReplica && mode !== 'master' && (mode !== 'primary' || product === 'redis'))
      this.refuse('REPLICATION_MODE', COMPOSE_WHY.badVariable(this.nameOf('REPLICATION_MODE')));
    const folder = `/opt/bitnami/${product}/mounted-etc`;
    const mounted = this.mounted(`${folder}/${product}.conf`);
    if (mounted) this.lines = [...wholeLines(mounted)];
    else {
      this.writeBasics();
      if (mode) this.writeReplication(isReplica);
      const overrides = this.get('OVERRIDES_FILE') ?? `${folder}/overrides.conf`;
      const place = run.files.placeOf(overrides);
      if (place && this.mounted(overrides)) this.lines.push({ ...place, text: `include ${overrides}` });
    }
    if (this.role) this.writeCluster();
  }

  private writeBasics(): void {
    if (this.allowsEmpty) this.set('protected-mode', 'no', 'ALLOW_EMPTY_PASSWORD');
    if (this.isYes('ALLOW_REMOTE_CONNECTIONS', 'yes'))
      this.set('bind', '0.0.0.0', 'ALLOW_REMOTE_CONNECTIONS');
    this.copy('appendonly', 'AOF_ENABLED', 'yes');
    const policy = this.get('RDB_POLICY')?.trim().split(/\s+/) ?? [];
    if (policy.length > 0 || this.isYes('RDB_POLICY_DISABLED'))
      for (const rule of ['""', ...policy]) this.add(`save ${rule.replace('#', ' ')}`, 'RDB_POLICY');
    this.copy('port', 'PORT_NUMBER', '6379');
    this.copy('requirepass', 'PASSWORD');
    this.copy('aclfile', 'ACLFILE');
    for (const command of this.get('DISABLE_COMMANDS')
      ?.split(/[,\s]+/)
      .filter(Boolean) ?? [])
      if (!this.lines.some(({ text }) => text === `rename-command ${command} ""`))
        this.add(`rename-command ${command} ""`, 'DISABLE_COMMANDS');
    if (this.isYes('TLS_ENABLED'))
      this.run.note(
        'notModelled',
        this.placeOf('TLS_ENABLED'),
        this.nameOf('TLS_ENABLED'),
        COMPOSE_WHY.serviceField,
      );
  }

  private writeReplication(isReplica: boolean): void {
    const masterPort = this.get('MASTER_PORT_NUMBER') ?? '6379';
    this.copy('replica-announce-ip', 'REPLICA_IP', this.run.addresses[0]);
    // It announces its master's port, and not its own.
    this.copy('replica-announce-port', 'REPLICA_PORT', masterPort);
    this.copy('masterauth', isReplica ? 'MASTER_PASSWORD' : 'PASSWORD');
    if (!isReplica) return;
    const host = this.get('MASTER_HOST');
    if (this.get('SENTINEL_HOST')) this.doubt('SENTINEL_HOST');
    else if (!host) this.refuse('MASTER_HOST', COMPOSE_WHY.badVariable(this.nameOf('MASTER_HOST')));
    // It waits for that master before it starts, so it cannot come back as a master while that one is down.
    if (host) this.add(`replicaof ${host} ${masterPort}`, 'MASTER_HOST');
  }

  private writeCluster(): void {
    if (this.nodes().length === 0) this.refuse('NODES', COMPOSE_WHY.badVariable(this.nameOf('NODES')));
    const stated = this.get('CLUSTER_ANNOUNCE_IP');
    const address = this.isYes('CLUSTER_DYNAMIC_IPS', 'yes') ? this.run.addresses[0] : stated;
    if (address) this.set('cluster-announce-ip', address, 'CLUSTER_ANNOUNCE_IP');
    else if (this.run.container.isBridged)
      this.refuse('CLUSTER_ANNOUNCE_IP', COMPOSE_WHY.badVariable(this.nameOf('CLUSTER_ANNOUNCE_IP')));
    // Some releases announce the stated address even with dynamic addresses on.
    if (stated && address !== stated && !this.run.resolve(stated)?.includes(address ?? ''))
      this.doubt('CLUSTER_ANNOUNCE_IP');
    for (const name of ['announce-port', 'announce-bus-port', 'announce-hostname', 'preferred-endpoint-type'])
      this.copy(`cluster-${name}`, `CLUSTER_${name.toUpperCase().replaceAll('-', '_')}`);
  }

  /** Only the first time. After that it keeps the file that Sentinel has saved. */
  private setUpSentinel(): void {
    const { run, product, configPath, sentinelPath } = this;
    const { files, shell, image } = run;
    const mount = files.mountAt(configPath);
    if (mount) run.fail(mount.place, COMPOSE_WHY.bitnamiConfig);
    const unread = `/opt/bitnami/${product}-sentinel/mounted-etc/sentinel.conf`;
    if (this.mounted(unread))
      run.note('unknown', files.placeOf(unread) ?? image.name.place, unread, COMPOSE_WHY.mayBeRead);
    if (files.kindOf(sentinelPath) === 'file') return;
    const name = this.get('MASTER_SET') ?? (product === 'redis' ? 'mymaster' : 'myprimary');
    const add = (directive: string, variable: string, fallback?: string): void => {
      const value = this.get(variable) ?? fallback;
      if (value) this.add(`${directive} ${value}`, variable);
    };
    add('requirepass', 'SENTINEL_PASSWORD');
    add('port', 'SENTINEL_PORT_NUMBER');
    if (!isEarly(image)) {
      add('sentinel resolve-hostnames', 'SENTINEL_RESOLVE_HOSTNAMES', 'yes');
      add('sentinel announce-hostnames', 'SENTINEL_ANNOUNCE_HOSTNAMES');
    }
    const master = [this.get('MASTER_HOST') ?? product, this.get('MASTER_PORT_NUMBER') ?? '6379'];
    const quorum = this.get('SENTINEL_QUORUM') ?? '2';
    this.add(`sentinel monitor ${name} ${master.join(' ')} ${quorum}`, 'MASTER_HOST');
    add(`sentinel down-after-milliseconds ${name}`, 'SENTINEL_DOWN_AFTER_MILLISECONDS', '60000');
    add(`sentinel failover-timeout ${name}`, 'SENTINEL_FAILOVER_TIMEOUT', '180000');
    add(`sentinel master-reboot-down-after-period ${name}`, 'SENTINEL_MASTER_REBOOT_DOWN_AFTER_PERIOD');
    add(`sentinel auth-pass ${name}`, 'MASTER_PASSWORD');
    add(`sentinel auth-user ${name}`, 'MASTER_USER');
    add('sentinel announce-ip', 'SENTINEL_ANNOUNCE_IP');
    add('sentinel announce-port', 'SENTINEL_ANNOUNCE_PORT');
    if (!files.write(sentinelPath, ended(this.lines), { user: shell.user, place: image.name.place }))
      run.fail(files.placeOf(sentinelPath) ?? image.name.place, COMPOSE_WHY.bitnamiConfig);
  }

  /** A file that the user may have put into one of the image's folders. */
  private mounted(path: string): Text | undefined {
    const { files, image } = this.run;
    const mount = files.mountAt(path);
    const isUnseen =
      mount?.kind === 'bind' && mount.target !== path && files.filesUnder(mount.target).length === 0;
    return files.kindOf(path) === 'file' || isUnseen ? files.read(path, image.name.place) : undefined;
  }

  /** In early releases, a creator that is not among the nodes makes the cluster, and has no part in it. */
  private get onlyCreates(): boolean {
    const { names, isBridged } = this.run.container;
    const isListed = this.nodes().some((node) => names.includes(node.split(':')[0].toLowerCase()));
    return (
      this.role === 'cluster' &&
      isEarly(this.run.image) &&
      isBridged &&
      this.isYes('CLUSTER_CREATOR') &&
      !isListed
    );
  }

  private get allowsEmpty(): boolean {
    return this.isYes('ALLOW_EMPTY_PASSWORD');
  }

  private nodes(): string[] {
    return (
      this.get('NODES')
        ?.split(/[\s,;]+/)
        .filter(Boolean) ?? []
    );
  }

  /** With its image's prefix. Valkey's images first said MASTER, and now say PRIMARY. */
  private nameOf(name: string): string {
    if (name === 'ALLOW_EMPTY_PASSWORD') return name;
    const { product, run } = this;
    const older = `${product.toUpperCase()}_${name}`;
    const isOlderRelease = parseFloat(run.image.version ?? '9') < 8.1 && run.shell.get(older) !== undefined;
    return product === 'redis' || isOlderRelease ? older : older.replace('MASTER', 'PRIMARY');
  }

  private placeOf(name: string): Place {
    return this.run.placeOf(this.nameOf(name));
  }

  /** Any variable may be given as a file, which is how secrets are passed. */
  private get(name: string): string | undefined {
    const { run } = this;
    const [value, path] = [run.variable(this.nameOf(name)), run.variable(`${this.nameOf(name)}_FILE`)];
    const text = path && run.shell.read(path, run.placeOf(`${this.nameOf(name)}_FILE`));
    return text ? contentOf(text).trim() : value;
  }

  private isYes(name: string, fallback = 'no'): boolean {
    const value = this.get(name) ?? fallback;
    if (!isKnown(value)) this.doubt(name);
    return /^(yes|true|1)$/i.test(value) || !isKnown(value);
  }

  private add(text: string, name: string): void {
    this.lines.push({ ...this.placeOf(name), text, variable: this.nameOf(name) });
  }

  private set(directive: string, value: string, name: string): void {
    const mention = new RegExp(`^#*\\s*${directive} `);
    const line = { ...this.placeOf(name), text: `${directive} ${value}`, variable: this.nameOf(name) };
    this.lines = this.lines.map((each) => (mention.test(each.text) ? line : each));
  }

  private copy(directive: string, name: string, fallback?: string): void {
    const value = this.get(name) ?? fallback;
    if (value) this.set(directive, value, name);
  }

  private refuse(name: string, why: Words): void {
    this.run.fail(this.placeOf(name), why);
  }

  private doubt(name: string): void {
    this.run.note('unknown', this.placeOf(name), this.nameOf(name), COMPOSE_WHY.unfollowedVariable);
  }
}
