import { fromText } from '../../sim/bytes.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';
import { problemWithCliLine } from '../../clients/cli/command-line.ts';
import { APP_ACTION_FIELDS, APP_LIMITS, appMemberNames, DEFAULT_TRAFFIC } from '../app/schema.ts';
import { LIMITS } from '../limits.ts';
import { lockMemberNames, problemsWithBreakpoint } from '../locks/schema.ts';
import { type ActionOf, type CheckedAction, type Verb, verbOf } from './action-schema.ts';
import { checkDirectives } from './config-lines.ts';
import { type Path, type Problem, shown } from './problems.ts';
import { countsOf, loadNameOf, rosterOf } from './roster.ts';
import type { Mode, Scenario } from './schema.ts';

type Kind = 'server' | 'sentinel' | 'load' | 'program' | 'host';

const NODE: Kind[] = ['server', 'sentinel'];
const PROCESS: Kind[] = [...NODE, 'load', 'program'];
const ANY: Kind[] = [...PROCESS, 'host'];
const MOST_LISTED = 12;

/** What the verb's own field must name. */
const SUBJECTS: Partial<Record<Verb, Kind[]>> = {
  kill: PROCESS,
  stop: PROCESS,
  restart: PROCESS,
  pause: PROCESS,
  resume: PROCESS,
  remove: PROCESS,
  replace: NODE,
  powerOff: ANY,
  powerOn: ANY,
  slow: ANY,
  unslow: ANY,
  shiftClock: ANY,
};

export function problemsWithSentinelCount(count: number, masterCount: number, path: Path): Problem[] {
  const most = Math.floor(Math.sqrt(LIMITS.sentinelPairs / masterCount));
  const watched = masterCount === 1 ? 'one master' : `${masterCount} masters`;
  return count > most ? [{ path, message: `at most ${most} sentinels can watch ${watched}` }] : [];
}

/** Who exists by now, to judge an action before it touches the run. */
export class Inventory {
  private readonly kinds = new Map<string, Kind>();
  private readonly hotKeyClients = new Map<string, string>();
  private readonly removed = new Set<string>();
  /** The kinds of caller that the app has, if there is an app. */
  private readonly streams: Set<string> | undefined;
  private readonly mode: Mode;
  private readonly masterCount: number;
  private readonly locks: Scenario['locks'];

  constructor({ topology, load = [], locks, app }: Pick<Scenario, 'topology' | 'load' | 'locks' | 'app'>) {
    this.streams = app && new Set(Object.keys(app.traffic ?? DEFAULT_TRAFFIC));
    this.locks = locks;
    this.mode = topology.mode;
    this.masterCount = countsOf(topology).masters;
    const roster = rosterOf(topology);
    for (const { name, role } of roster) this.kinds.set(name, role === 'sentinel' ? 'sentinel' : 'server');
    for (const [index, each] of load.entries()) this.kinds.set(loadNameOf(each, index), 'load');
    for (const name of [...lockMemberNames(locks), ...appMemberNames(app)]) this.kinds.set(name, 'program');
    for (const { host } of [...roster, ...load]) this.addHost(host);
  }

  /** The client that reads that hot key: hot1, hot2… */
  hotKeyClient(key: string): string {
    let name = this.hotKeyClients.get(key);
    for (let count = 1; name === undefined; count++) if (!this.kinds.has(`hot${count}`)) name = `hot${count}`;
    return name;
  }

  problemsWith(action: CheckedAction, at: Path): Problem[] {
    const verb = verbOf(action) as Verb;
    const subject = (action as Record<string, unknown>)[verb] as string;
    const problems = SUBJECTS[verb] ? this.expect(subject, SUBJECTS[verb], [...at, verb]) : [];
    const refuse = (field: string, message: string): number =>
      problems.push({ path: [...at, field], message });
    if ('node' in action && action.node !== undefined)
      problems.push(...this.expect(action.node, NODE, [...at, 'node']));
    if ('cut' in action) problems.push(...this.problemsWithCut(action.cut, [...at, 'cut']));
    if ('breakpoint' in action) problems.push(...problemsWithBreakpoint(action, this.locks, at));
    if (verb in APP_ACTION_FIELDS && !this.streams) refuse(verb, 'allowed only in a scenario with an app');
    if ('traffic' in action && this.streams?.size === APP_LIMITS.streams && !this.streams.has(action.traffic))
      refuse(verb, `an app has at most ${APP_LIMITS.streams} kinds of caller`);
    if ('add' in action) problems.push(...this.problemsWithAdd(action, at));
    if (
      'slow' in action &&
      !(['latency', 'bandwidth', 'cpu', 'fsync'] as const).some((how) => action[how] !== undefined)
    ) {
      refuse('slow', 'say how, with any of latency, bandwidth, cpu and fsync');
    }
    if ('run' in action && !splitWords(fromText(action.run))?.length) {
      refuse('run', `expected a command with its quotes closed, but found ${shown(action.run)}`);
    }
    const cliProblem = 'cli' in action && problemWithCliLine(action.cli);
    if (cliProblem) refuse('cli', cliProblem);
    const loadName = 'load' in action ? action.load : 'hotKey' in action && this.hotKeyClient(action.hotKey);
    if (loadName && this.kinds.get(loadName) !== 'load') {
      if (this.kinds.has(loadName)) refuse(verb, `the name ${loadName} is taken`);
      if (this.named(['load']).length >= LIMITS.loads)
        refuse(verb, `a lab has at most ${LIMITS.loads} loads`);
    }
    return problems;
  }

  /** Takes note of an action that is being applied. */
  update(action: CheckedAction): void {
    if ('add' in action) this.kinds.set(action.add, action.role ?? 'server');
    if ('load' in action) this.kinds.set(action.load, 'load');
    if ('traffic' in action) this.streams?.add(action.traffic);
    if ('host' in action) this.addHost(action.host);
    if ('remove' in action && this.kinds.delete(action.remove)) this.removed.add(action.remove);
    if ('hotKey' in action) {
      const name = this.hotKeyClient(action.hotKey);
      this.hotKeyClients.set(action.hotKey, name);
      this.kinds.set(name, 'load');
    }
  }

  expect(name: string, kinds: readonly Kind[], path: Path): Problem[] {
    if (kinds.includes(this.kinds.get(name) as Kind)) return [];
    const names = this.named(kinds);
    const list =
      names.slice(0, MOST_LISTED).join(', ') + (names.length > MOST_LISTED ? ` … ${names.at(-1)}` : '');
    return [{ path, message: `expected one of ${list}, but found ${shown(name)}` }];
  }

  /** For conditions, which may also speak of one that has been removed since. */
  expectEver(name: string, path: Path): Problem[] {
    return this.removed.has(name) ? [] : this.expect(name, ANY, path);
  }

  private named(kinds: readonly Kind[]): string[] {
    return [...this.kinds].filter(([, kind]) => kinds.includes(kind)).map(([name]) => name);
  }

  private addHost(host: string | undefined): void {
    if (host !== undefined && !this.kinds.has(host)) this.kinds.set(host, 'host');
  }

  private problemsWithCut(groups: ActionOf<'cut'>['cut'], at: Path): Problem[] {
    const problems = groups.flatMap((names, side) =>
      names.flatMap((name, index) => this.expect(name, ANY, [...at, side, index])),
    );
    const onBoth = groups[0].find((name) => groups[1].includes(name));
    return onBoth ? [...problems, { path: at, message: `${onBoth} cannot be on both sides` }] : problems;
  }

  private problemsWithAdd({ add, role, replicaOf, config = {} }: ActionOf<'add'>, at: Path): Problem[] {
    const problems = checkDirectives(config, role === 'sentinel', [...at, 'config']);
    const refuse = (field: string, message: string): number =>
      problems.push({ path: [...at, field], message });
    if (this.kinds.has(add)) refuse('add', `the name ${add} is taken`);
    if (this.named(NODE).length >= LIMITS.nodes) refuse('add', `a lab has at most ${LIMITS.nodes} nodes`);
    if (role === 'sentinel' && this.mode !== 'sentinel')
      refuse('role', 'only a sentinel topology has sentinels');
    if (role === 'sentinel')
      problems.push(
        ...problemsWithSentinelCount(this.named([role]).length + 1, this.masterCount, [...at, 'add']),
      );
    if (replicaOf === undefined) return problems;
    if (role === 'sentinel') refuse('replicaOf', 'a sentinel cannot be a replica');
    if (this.mode === 'cluster')
      refuse('replicaOf', 'a node joins a cluster by redis-cli --cluster add-node');
    return [...problems, ...this.expect(replicaOf, ['server'], [...at, 'replicaOf'])];
  }
}
