import { profileOf } from '../../../redis/profiles/engines.ts';
import type { Directives } from '../../scenario/fields.ts';
import type { Source } from '../../scenario/imported.ts';
import {
  countsOf,
  engineOf,
  type RosterEntry,
  rosterOf,
  settingsOf,
  startingName,
} from '../../scenario/roster.ts';
import type { NodeOptions, Scenario, Topology } from '../../scenario/schema.ts';
import { masterNamesOf } from '../../scenario/shards.ts';

export type Value = Directives[string];

/** What one sentinel says of one master. Without an address, the lab supplies the right one. */
export interface Watch {
  name: string;
  address: string | undefined;
  quorum: number;
  settings: Directives;
}

/** A copy of a scenario for remedies to change. It knows the several places in which a setting can stand. */
export class Draft {
  readonly scenario: Scenario;

  constructor(original: Scenario) {
    this.scenario = structuredClone(original);
  }

  get topology(): Topology {
    return this.scenario.topology;
  }

  get nodes(): RosterEntry[] {
    return rosterOf(this.topology);
  }

  get servers(): RosterEntry[] {
    return this.nodes.filter(({ role }) => role === 'master' || role === 'replica');
  }

  get masters(): RosterEntry[] {
    return this.nodes.filter(({ role }) => role === 'master');
  }

  get sentinels(): RosterEntry[] {
    return this.nodes.filter(({ role }) => role === 'sentinel');
  }

  node(name: string): RosterEntry | undefined {
    return this.nodes.find((node) => node.name === name);
  }

  /** The node's own entry in the topology, to be changed in place. */
  options({ name }: { name: string }): NodeOptions {
    return ((this.topology.nodes ??= {})[name] ??= {});
  }

  masterOf(node: RosterEntry): RosterEntry {
    const upstream = this.node(node.replicaOf ?? '');
    return upstream ? this.masterOf(upstream) : node;
  }

  shardOf(node: RosterEntry): RosterEntry[] {
    return this.servers.filter((each) => this.masterOf(each).name === this.masterOf(node).name);
  }

  get(node: RosterEntry, directive: string): Value | undefined {
    const settings = settingsOf(this.topology, node);
    return settings[this.keyIn(settings, directive)];
  }

  /** For a directive that may stand on several lines. */
  getAll(node: RosterEntry, directive: string): string[] {
    return [this.get(node, directive) ?? []].flat().map(String);
  }

  isOn(node: RosterEntry, directive: string): boolean {
    return /^(yes|true)$/i.test(String(this.get(node, directive)));
  }

  /** Undefined takes the directive out. A node whose setting comes from the same line of the same file changes too. */
  set(nodes: readonly RosterEntry[], directive: string, value: Value | undefined): void {
    if (nodes.length === 0) return;
    const isSentinel = nodes[0].role === 'sentinel';
    const peers = this.nodes.filter(({ role }) => (role === 'sentinel') === isSentinel);
    const lines = new Set(nodes.map((node) => this.lineOf(node, directive)));
    const changed = peers.filter((node) => lines.has(this.lineOf(node, directive)));
    const shared = (this.topology[isSentinel ? 'sentinelConfig' : 'config'] ??= {});
    const sharedKey = this.keyIn(shared, directive);
    const isShared = changed.length === peers.length && directive !== 'replicaof';
    // A line that is taken from some nodes has to be handed to the others.
    if (!isShared && value === undefined && sharedKey in shared) {
      for (const node of peers)
        this.options(node).config = { [sharedKey]: shared[sharedKey], ...node.config };
      delete shared[sharedKey];
    }
    if (isShared) write(shared, sharedKey, value);
    for (const options of changed.map((node) => this.options(node))) {
      const { flags = {} } = options;
      const config = (options.config ??= {});
      const isFlag = this.keyIn(flags, directive) in flags;
      if (isFlag) write(flags, this.keyIn(flags, directive), value);
      write(config, this.keyIn(config, directive), isShared || isFlag ? undefined : value);
    }
  }

  watchesOf(sentinel: RosterEntry): Watch[] {
    const { topology } = this;
    const names = masterNamesOf(topology);
    return Object.keys(sentinel.monitors ?? Object.fromEntries(names.map((name) => [name, {}]))).map(
      (name) => {
        const master = topology.nodes?.[startingName('master', names.indexOf(name))];
        const {
          address,
          quorum = master?.quorum ?? countsOf(topology).quorum,
          config,
        } = sentinel.monitors?.[name] ?? {};
        return {
          name,
          address,
          quorum,
          settings: { ...settingsOf(topology, sentinel), ...master?.sentinelConfig, ...config },
        };
      },
    );
  }

  /** Sets one of the sentinels' settings for that master or, if none is given, for every master. */
  setWatch(directive: string, value: Value | undefined, master?: RosterEntry): void {
    const { masters } = this;
    const isOfAll = !master || masters.length === 1;
    const only = isOfAll
      ? undefined
      : masterNamesOf(this.topology)[masters.findIndex(({ name }) => name === master.name)];
    for (const { monitors = {} } of this.sentinels)
      for (const [name, { config }] of Object.entries(monitors))
        if (name === (only ?? name)) delete config?.[directive];
    if (!isOfAll) return write((this.options(master).sentinelConfig ??= {}), directive, value);
    for (const { sentinelConfig } of masters) delete sentinelConfig?.[directive];
    this.set(this.sentinels, directive, value);
  }

  setQuorum(quorum: number): void {
    this.topology.quorum = quorum;
    for (const options of Object.values(this.topology.nodes ?? {})) {
      delete options.quorum;
      for (const monitor of Object.values(options.monitors ?? {})) delete monitor.quorum;
    }
  }

  /** Where the user's files say that, or would say it. */
  sourceOf({ name }: RosterEntry, directive: string): Source | undefined {
    const { settings, additions } = this.scenario.imported?.sources?.[name] ?? {};
    return settings?.[directive] ?? additions;
  }

  /** The scenario, without the empty mappings that the changes have left in it. */
  finished(): Scenario {
    const { topology } = this;
    const isEmpty = (value: object | undefined): boolean => Object.keys(value ?? {}).length === 0;
    for (const holder of [topology, ...Object.values(topology.nodes ?? {})] as NodeOptions[])
      for (const field of ['config', 'sentinelConfig', 'flags'] as const)
        if (isEmpty(holder[field])) delete holder[field];
    for (const [name, options] of Object.entries(topology.nodes ?? {}))
      if (isEmpty(options)) delete topology.nodes?.[name];
    return this.scenario;
  }

  /** A key that is equal for nodes whose setting comes from one line of one file. */
  private lineOf(node: RosterEntry, directive: string): string {
    const source = this.sourceOf(node, directive);
    return source && source.as !== 'live' ? JSON.stringify(source) : node.name;
  }

  /** The directive as those settings spell it, which may be by an older name. */
  private keyIn(settings: Directives, directive: string): string {
    const { directives } = profileOf(engineOf(this.topology));
    const nameOf = (spelling: string): string => directives.nameOf(spelling.toLowerCase()) ?? spelling;
    return Object.keys(settings).findLast((key) => nameOf(key) === nameOf(directive)) ?? directive;
  }
}

function write(settings: Directives, key: string, value: Value | undefined): void {
  if (value === undefined) delete settings[key];
  else settings[key] = value;
}
