import {
  type AnyMachineSnapshot,
  type AnyStateMachine,
  createMachine,
  initialTransition,
  transition,
} from 'xstate';

/**
 * Sentinel's failover, a cluster replica's election and a replica's sync are each a flat XState chart.
 *
 * A chart holds the whole rule. For an event, a state lists rules in order, and the first one whose guard
 * holds is taken. Its owner only sends events, answers guards and carries out actions. For example:
 *
 *     electing: { on: { tick: [
 *       { guard: 'hasEnoughVotes', target: 'selecting' },
 *       { guard: 'isOutOfTime', target: 'watching', actions: ['abortUnelected'] },
 *     ] } }
 *
 * A rule without a target stays in the state, and so keeps the later rules from being tried.
 */
export interface ChartDefinition<Names extends ChartNames> {
  initial: Names['state'];
  /** Rules that hold in every state. */
  anyState: Rules<Names>;
  /** In the order that they are drawn. A name may belong only to a chart that extends this one. */
  states: Partial<Record<Names['state'], State<Names>>>;
}

export interface State<Names extends ChartNames> {
  entry?: Names['action'];
  on: Rules<Names>;
}

interface Extension<Names extends ChartNames> {
  anyState?: Rules<Names>;
  /** A new state names the one that it is drawn `after`. */
  states: Partial<Record<Names['state'], State<Names> & { after?: Names['state'] }>>;
}

export interface ChartNames {
  state: string;
  event: string;
  guard: string;
  action: string;
}

export interface Rule<Names extends ChartNames> {
  guard?: Names['guard'];
  target?: Names['state'];
  actions?: readonly Names['action'][];
  /** Runs the entry action again, though the target is the state that it is in. */
  reenter?: true;
}

type Rules<Names extends ChartNames> = Partial<Record<Names['event'], readonly Rule<Names>[]>>;

/** What a chart's names mean for its owner. A guard changes nothing, as it may be asked more than once. */
export interface ChartBehaviour<Names extends ChartNames, Owner> {
  guards: Record<Names['guard'], (owner: Owner) => boolean>;
  actions: Record<Names['action'], (owner: Owner) => void>;
  /** After a rule has been taken, and before its actions. */
  onTransition(owner: Owner, from: Names['state']): void;
}

export class Chart<Names extends ChartNames> {
  readonly machine: AnyStateMachine;
  readonly start: AnyMachineSnapshot;
  /** By rule, then by the state in which it was taken. */
  private readonly outcomes = new Map<Rule<Names>, Map<string, Outcome>>();

  constructor(readonly definition: ChartDefinition<Names>) {
    const { initial, anyState, states } = definition;
    const asXState = (rules: Rules<ChartNames>, prefix: string): Record<string, object[]> =>
      Object.fromEntries(
        Object.entries(rules).map(([event, list = []]) => [
          event,
          list.map(({ guard, target, ...rest }) => ({
            ...rest,
            target: target && prefix + target,
            guard: guard && (({ event }: { event: SentEvent }) => event.holds(guard)),
          })),
        ]),
      );
    const entries = statesOf(states);
    this.machine = createMachine({
      initial,
      on: asXState(anyState, '.'),
      states: Object.fromEntries(
        entries.map(([name, { entry, on }]) => [name, { entry, on: asXState(on, '') }]),
      ),
    });
    [this.start] = initialTransition(this.machine);
  }

  /** A flat chart has no memory, so XState is asked only the first time that a rule is taken in a state. */
  outcomeOf(rule: Rule<Names>, from: AnyMachineSnapshot, event: SentEvent): Outcome {
    const byState = this.outcomes.get(rule) ?? new Map<string, Outcome>();
    const outcome = byState.get(from.value) ?? transition(this.machine, from, event);
    this.outcomes.set(rule, byState.set(from.value, outcome));
    return outcome;
  }

  /** A chart with more states or rules. Rules that are given for an event replace this chart's. */
  extend(extension: Extension<Names>): Chart<Names> {
    const { initial, anyState, states } = this.definition;
    const added = statesOf(extension.states);
    const merged = statesOf(states).flatMap(([name, state]) => [
      [name, { ...state, on: { ...state.on, ...extension.states[name as Names['state']]?.on } }],
      ...added.filter(([, { after }]) => after === name),
    ]);
    return new Chart({
      initial,
      anyState: { ...anyState, ...extension.anyState },
      states: Object.fromEntries(merged) as typeof states,
    });
  }
}

export function statesOf<Each>(states: Partial<Record<string, Each>>): [string, Each][] {
  return Object.entries(states) as [string, Each][];
}

type Outcome = [snapshot: AnyMachineSnapshot, actions: readonly { type: string }[]];

interface SentEvent {
  type: string;
  holds(guard: string): boolean;
}

/**
 * Runs a chart for one owner. It uses no XState actor, because an actor catches an error in an action
 * and carries on, where the run must stop. An action may send an event, which is handled at once.
 */
export class ChartRunner<Names extends ChartNames, Owner> {
  state: Names['state'];
  private snapshot: AnyMachineSnapshot;
  /** Of the state that it is in. */
  private rules: Rules<Names>;

  constructor(
    private readonly chart: Chart<Names>,
    private readonly behaviour: ChartBehaviour<Names, Owner>,
    private readonly owner: Owner,
  ) {
    this.state = chart.definition.initial;
    this.snapshot = chart.start;
    this.rules = chart.definition.states[this.state]?.on ?? {};
  }

  /** False if the event changed nothing. */
  send(type: Names['event']): boolean {
    const { behaviour, owner, state: from } = this;
    const rule =
      this.firstThatHolds(this.rules[type]) ?? this.firstThatHolds(this.chart.definition.anyState[type]);
    if (!rule?.target && !rule?.actions) return false;
    const event: SentEvent = { type, holds: (guard) => this.holds(guard) };
    const [snapshot, actions] = this.chart.outcomeOf(rule, this.snapshot, event);
    this.snapshot = snapshot;
    this.state = snapshot.value;
    this.rules = this.chart.definition.states[this.state]?.on ?? {};
    behaviour.onTransition(owner, from);
    for (const action of actions) behaviour.actions[action.type as Names['action']](owner);
    return true;
  }

  private firstThatHolds(rules: readonly Rule<Names>[] | undefined): Rule<Names> | undefined {
    if (rules) for (const rule of rules) if (!rule.guard || this.holds(rule.guard)) return rule;
    return undefined;
  }

  private holds(guard: Names['guard']): boolean {
    return this.behaviour.guards[guard](this.owner);
  }
}
