import { MachineGroup } from '../sim/cuts.ts';
import { DEFAULT_SYNC_NS } from '../sim/disk.ts';
import type { Machine } from '../sim/machine.ts';
import { msToNs } from '../sim/time.ts';
import { type ActionOf, type CheckedAction, type Verb, verbOf } from './scenario/action-schema.ts';
import type { Inventory } from './scenario/inventory.ts';
import type { LoadOptions } from './scenario/load-schema.ts';
import type { Member } from './world/member.ts';
import type { RedisNode } from './world/redis-node.ts';
import type { World } from './world/world.ts';

type Effects = { [V in Verb]: (action: ActionOf<V>, world: World, inventory: Inventory) => unknown };

/** What each action does to the world. The inventory has vouched for every name. */
const EFFECTS: Effects = {
  kill: ({ kill }, world) => world.member(kill)?.process?.sigkill(),
  stop: ({ stop }, world) => world.member(stop)?.stop(),
  pause: ({ pause }, world) => world.member(pause)?.process?.sigstop(),
  resume: ({ resume }, world) => world.member(resume)?.process?.sigcont(),
  restart({ restart, wipe }, world) {
    const member = world.member(restart) as Member;
    member.process?.sigkill();
    if (wipe) world.nodes.get(restart)?.wipe();
    startPowered(world, member);
  },
  powerOff: ({ powerOff }, world) => world.simulation.powerOff(world.machineOf(powerOff)),
  powerOn({ powerOn }, world) {
    const machine = world.machineOf(powerOn);
    world.simulation.powerOn(machine);
    for (const member of world.membersOn(machine)) if (member.down?.fate === 'unpowered') member.start();
  },
  cut({ cut, oneWay = false }, world) {
    const [from, to] = cut.map((names) => sideOf(names, world));
    world.simulation.network.cuts.add({ from, to, isOneWay: oneWay });
  },
  heal: (_, world) => world.simulation.heal(),
  slow: (action, world) => setSpeeds(world.machineOf(action.slow), action),
  unslow({ unslow }, world) {
    const machine = world.machineOf(unslow);
    setSpeeds(machine, { latency: 0, bandwidth: Infinity, cpu: world.plannedCpuOf(machine) });
    machine.disk.syncNs = DEFAULT_SYNC_NS;
  },
  shiftClock: ({ shiftClock, by }, world) => (world.machineOf(shiftClock).clockShiftNs += msToNs(by)),
  hotKey: ({ hotKey, rate }, world, inventory) =>
    setLoad(world, inventory.hotKeyClient(hotKey), { key: hotKey, rate, writes: 0 }),
  load: ({ load, ...options }, world) => setLoad(world, load, options),
  add({ add, role, replicaOf, host = add, config }, world) {
    const startingRole = role === 'sentinel' ? role : replicaOf ? 'replica' : 'spare';
    startPowered(world, world.addNode({ name: add, role: startingRole, host, replicaOf, config }));
  },
  replace({ replace }, world) {
    const old = world.nodes.get(replace) as RedisNode;
    world.remove(old);
    let generation = 2;
    while (world.simulation.machines.has(`${replace}.${generation}`)) generation++;
    world.addNode({ ...old.plan, host: `${replace}.${generation}` }).start();
  },
  remove: ({ remove }, world) => world.remove(world.member(remove) as Member),
  run: (action, world) =>
    world.cli.take(action) || world.operator.run(action, world.nodes.get(action.node) as RedisNode),
  cli: (action, world) => world.cli.launch(action),
  traffic: ({ traffic, ...settings }, world) => world.app?.setTraffic(traffic, settings),
  expire: (action, world) => world.app?.expire(action.expire, action.in),
  flush: (_, world) => world.app?.flush(),
  warm: (_, world) => world.app?.warm(),
  breakpoint: (action, world) => world.locks?.setBreakpoint(action),
  hangUp({ hangUp }, world) {
    world.operator.hangUp(hangUp);
    world.cli.interrupt(hangUp);
  },
};

export function applyEffect(action: CheckedAction, world: World, inventory: Inventory): void {
  const effect = EFFECTS[verbOf(action) as Verb] as (
    action: CheckedAction,
    world: World,
    inventory: Inventory,
  ) => unknown;
  effect(action, world, inventory);
}

/** A side takes a whole machine unless it names only some of the members there. */
function sideOf(names: readonly string[], world: World): MachineGroup {
  const side = new MachineGroup();
  const named = new Set(names);
  for (const name of named) {
    const member = world.member(name);
    const machine = world.machineOf(name);
    if (member && !world.membersOn(machine).every((each) => named.has(each.name))) side.addProgram(member);
    else side.addMachine(machine);
  }
  return side;
}

/** Powering a machine on also wakes the supervisors of its other programs. */
function startPowered(world: World, member: Member): void {
  world.simulation.powerOn(member.machine);
  member.start();
  for (const other of world.membersOn(member.machine))
    if (other.down?.fate === 'unpowered') other.supervise();
}

function setSpeeds(
  machine: Machine,
  { latency, bandwidth, cpu, fsync }: Omit<ActionOf<'slow'>, 'slow'>,
): void {
  if (latency !== undefined) machine.extraLatencyNs = msToNs(latency);
  if (fsync !== undefined) machine.disk.syncNs = msToNs(fsync);
  machine.bytesPerSecond = bandwidth ?? machine.bytesPerSecond;
  machine.cpu = cpu ?? machine.cpu;
}

function setLoad(world: World, name: string, options: LoadOptions): void {
  const load = world.loads.get(name);
  if (load) load.change(options);
  else startPowered(world, world.addLoad(name, options));
}
