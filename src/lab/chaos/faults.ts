import type { Fault, FaultKind } from '../../shared/faults.ts';
import type { Random } from '../../sim/random.ts';
import type { Action } from '../scenario/action-schema.ts';

/** An action and its time, before the scenario's check has made a step of it. */
export type TimedAction = Action & { at: number };

/** Who there is to strike. */
export interface Targets {
  nodes: readonly string[];
  clients: readonly string[];
  sentinels: readonly string[];
  replicas: readonly string[];
}

/** Draws what a fault needs beside its kind and its target. Both the chaos test and the search get their faults here. */
export function drawFault(
  random: Random,
  kind: FaultKind | 'oneWayCut',
  target: string,
  all: Targets,
): Fault {
  const slownesses = [
    { latency: 100 + random.below(900) },
    { fsync: 50 + random.below(1500) },
    { cpu: 1000 },
  ];
  switch (kind) {
    case 'cut':
      return { kind, sides: drawSides(random, target, all), isOneWay: false };
    case 'oneWayCut': {
      const isOutward = random.fraction() < 0.5;
      const [own, other] = drawSides(random, target, all);
      return { kind: 'cut', sides: isOutward ? [own, other] : [other, own], isOneWay: true };
    }
    case 'slow':
      return { kind, target, slowness: random.pick(slownesses) };
    case 'shiftClock':
      return { kind, target, byMs: random.pick([-1, 1]) * random.below(5000) };
    case 'failover': {
      if (all.sentinels.length > 0)
        return { kind, target: random.pick(all.sentinels), command: 'SENTINEL FAILOVER mymaster' };
      const command = `CLUSTER FAILOVER${random.pick(['', '', ' FORCE', ' TAKEOVER'])}`;
      return { kind, target: random.pick(all.replicas), command };
    }
    default:
      return { kind, target };
  }
}

/** Some are on neither side, and reach everyone. */
function drawSides(random: Random, target: string, { nodes, clients }: Targets): [string[], string[]] {
  const others = [...nodes, ...clients].filter((name) => name !== target);
  const partner = random.pick(others);
  const sides = others.map((name) => (name === partner ? 1 : random.pick([0, 1, 1, 1, 2])));
  return [
    [target, ...others.filter((_, index) => sides[index] === 0)],
    others.filter((_, index) => sides[index] === 1),
  ];
}

/** The action that brings it about, and the one that mends it, if it lasts. */
export function actionsOf(fault: Fault): [Action, Action?] {
  if (fault.kind === 'cut')
    return [{ cut: fault.sides, ...(fault.isOneWay && { oneWay: true }) }, { heal: 'all' }];
  const { target } = fault;
  switch (fault.kind) {
    case 'kill':
      return [{ kill: target }, { restart: target }];
    case 'wipe':
      return [{ kill: target }, { restart: target, wipe: true }];
    case 'stop':
      return [{ stop: target }, { restart: target }];
    case 'powerOff':
      return [{ powerOff: target }, { powerOn: target }];
    case 'restart':
      return [{ restart: target }];
    case 'pause':
      return [{ pause: target }, { resume: target }];
    case 'slow':
      return [{ slow: target, ...fault.slowness }, { unslow: target }];
    case 'shiftClock':
      return [{ shiftClock: target, by: fault.byMs }];
    case 'fillDisk':
      return [{ fillDisk: target }, { freeDisk: target }];
    case 'failover':
      return [{ run: fault.command, node: target }];
    case 'dropReply':
      return [{ dropReply: target }];
  }
}
