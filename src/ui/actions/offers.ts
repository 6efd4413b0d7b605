import { CONSOLE_CLIENT } from '../../shared/console.ts';
import { shardIndexOf, slotOf } from '../../sharding/slots.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import type { Mode } from '../../lab/scenario/schema.ts';
import type { IconName } from '../common/icon.tsx';
import { huesOf } from '../state/hues.ts';
import { isRunning, isServer } from '../state/members.ts';
import { clusterOffers } from './cluster-offers.ts';
import type { ActionText } from './text.ts';

export interface Situation {
  target: MemberState;
  members: readonly MemberState[];
  mode: Mode;
  hasCuts: boolean;
}

export interface Field {
  name: keyof ActionText['fields'];
  /** A boolean makes it a checkbox. */
  initial: string | boolean;
  placeholder?: string;
}

export type Answers = Partial<Record<Field['name'], string>>;

/** One thing that a person can do now: a label, and the steps that it stands for. */
export interface Offer {
  label: Exclude<keyof ActionText, 'fields'>;
  icon?: IconName;
  shortcut?: string;
  /** Asked for first, if any. */
  fields?: Field[];
  actions(answers: Answers): Action[];
}

/** What real Redis serves unpipelined, which the lab's costs follow. */
const REQUESTS_PER_SECOND_AT_FULL_SPEED = 125_000;
/** A faster server is slowed to this first, as saturating it would take more than a browser keeps up with. */
const HOT_CPU = 20;
const OVERLOAD = 1.3;

function simply(label: Offer['label'], action: Action, extras?: Partial<Offer>): Offer {
  return { label, actions: () => [action], ...extras };
}

/** The buttons: for each fault, the fault or its undoing. */
export function mainOffers(situation: Situation): Offer[] {
  const { target, members, hasCuts } = situation;
  const { name, status } = target;
  const others = members.filter((member) => member !== target).map((member) => member.name);
  const pausing = { icon: 'pause', shortcut: 'p' } as const;
  const cutting = { icon: 'cut', shortcut: 'c' } as const;
  return [
    isRunning(target)
      ? simply('kill', { kill: name }, { icon: 'kill', shortcut: 'k' })
      : simply('restart', { restart: name }, { icon: 'reset', shortcut: 'k' }),
    status === 'paused'
      ? simply('resume', { resume: name }, { ...pausing, icon: 'play' })
      : { label: 'pause', ...pausing, actions: () => (isRunning(target) ? [{ pause: name }] : []) },
    hasCuts
      ? simply('heal', { heal: 'all' }, cutting)
      : {
          label: 'isolate',
          ...cutting,
          actions: () => (others.length > 0 ? [{ cut: [[name], others] }] : []),
        },
    { ...hotKeyOffer(situation), icon: 'flame', shortcut: 'h' },
  ];
}

function hotKeyOffer(situation: Situation): Offer {
  const hotKeys = situation.members.flatMap(({ name, client }) =>
    /^hot\d+$/.test(name) && client?.onlyKey !== undefined && client.rate > 0 ? [client.onlyKey] : [],
  );
  if (hotKeys.length > 0)
    return { label: 'coolKey', actions: () => hotKeys.map((hotKey) => ({ hotKey, rate: 0 })) };
  const master = masterBehind(situation);
  const actions = (): Action[] => {
    if (!master) return [];
    const cpu = Math.max(HOT_CPU, master.machine.cpu);
    const rate = Number(((OVERLOAD * REQUESTS_PER_SECOND_AT_FULL_SPEED) / cpu).toPrecision(1));
    const slowing = cpu > master.machine.cpu ? [{ slow: master.name, cpu }] : [];
    return [...slowing, { hotKey: keyHeldBy(master, situation), rate }];
  };
  return { label: 'hotKey', actions };
}

function masterBehind({ target, members }: Situation): MemberState | undefined {
  const masters = members.filter(({ role, status }) => role === 'master' && status === 'up');
  return masters.find(({ name }) => name === target.name || name === target.follows) ?? masters[0];
}

function keyHeldBy(master: MemberState, { members }: Situation): string {
  const shardCount = members.filter(({ origin }) => origin.role === 'master').length;
  const isHeld = (key: string): boolean =>
    master.cluster
      ? master.cluster.slots.some(([first, last]) => slotOf(key) >= first && slotOf(key) <= last)
      : shardIndexOf(key, shardCount) === huesOf(members).get(master.name);
  for (let id = 42; id < 20_000; id++) if (isHeld(`product:${id}`)) return `product:${id}`;
  return 'product:42';
}

/** The menu, in groups. */
export function moreOffers(situation: Situation): Offer[][] {
  const ofCluster =
    situation.mode === 'cluster' ? clusterOffers(situation, freshName(situation.members, 'n')) : [];
  return [
    ...(ofCluster.length > 0 ? [ofCluster] : []),
    lifeOffers(situation),
    conditionOffers(situation),
    membershipOffers(situation),
  ];
}

function lifeOffers({ target: { name, status, host, role } }: Situation): Offer[] {
  return [
    ...(status === 'up' ? [simply('stop', { stop: name }), simply('restart', { restart: name })] : []),
    ...(role === 'client' ? [] : [simply('wipe', { restart: name, wipe: true })]),
    status === 'unpowered' ? simply('powerOn', { powerOn: host }) : simply('powerOff', { powerOff: host }),
  ];
}

function conditionOffers({ target, members }: Situation): Offer[] {
  const { name, machine } = target;
  const others = members.filter((member) => member !== target).map((member) => member.name);
  const names = (list = ''): string[] => list.split(/[\s,，]+/).filter(Boolean);
  const isSlow =
    machine.latencyMs > 0 ||
    machine.bytesPerSecond !== undefined ||
    machine.fsyncMs !== undefined ||
    machine.cpu !== 1;
  return [
    {
      label: 'cut',
      fields: [
        { name: 'from', initial: name },
        { name: 'to', initial: others.join(', ') },
        { name: 'oneWay', initial: false },
      ],
      actions: ({ from, to, oneWay }) => [{ cut: [names(from), names(to)], ...(oneWay && { oneWay: true }) }],
    },
    {
      label: 'slow',
      fields: [
        { name: 'latency', initial: '200ms' },
        { name: 'bandwidth', initial: '', placeholder: '4mb' },
        { name: 'cpu', initial: '', placeholder: String(machine.cpu) },
        { name: 'fsync', initial: '', placeholder: '1ms' },
      ],
      actions: ({ cpu, ...rest }) => [{ slow: name, ...rest, ...numbers({ cpu }) }],
    },
    ...(isSlow ? [simply('unslow', { unslow: name })] : []),
    {
      label: 'shiftClock',
      fields: [{ name: 'by', initial: '60s' }],
      actions: ({ by = '' }) => [{ shiftClock: name, by }],
    },
    {
      label: 'customHotKey',
      fields: [
        { name: 'key', initial: 'product:42' },
        { name: 'rate', initial: '5000' },
      ],
      actions: ({ key = '', rate }) => [{ hotKey: key, rate: Number(rate) }],
    },
    ...(target.client?.kind === 'load' ? [trafficOffer('load', name, target.client.rate)] : []),
    ...(target.role === 'client' ? [] : [configOffer(target)]),
  ];
}

function trafficOffer(label: Offer['label'], name: string, rate: number): Offer {
  return {
    label,
    fields: [
      { name: 'rate', initial: String(rate) },
      { name: 'writes', initial: '' },
      { name: 'keys', initial: '' },
    ],
    actions: (answers) => [{ load: name, ...numbers(answers) }],
  };
}

function configOffer({ name: node, sentinel }: MemberState): Offer {
  const quoted = (word = ''): string => (/^[\w.-]+$/.test(word) ? word : JSON.stringify(word));
  const verb = sentinel ? `SENTINEL SET ${sentinel.masters[0]?.name}` : 'CONFIG SET';
  return {
    label: 'configure',
    fields: [
      { name: 'directive', initial: sentinel ? 'down-after-milliseconds' : 'replica-priority' },
      { name: 'value', initial: sentinel ? '1000' : '10' },
      ...(sentinel ? [] : [{ name: 'persist', initial: true } as const]),
    ],
    actions: ({ directive, value, persist }) => [
      { run: `${verb} ${quoted(directive)} ${quoted(value)}`, node, client: CONSOLE_CLIENT },
      ...(persist ? [{ run: 'CONFIG REWRITE', node, client: CONSOLE_CLIENT }] : []),
    ],
  };
}

function membershipOffers({ target, members, mode }: Situation): Offer[] {
  const { name, role } = target;
  const fresh = (prefix: string): string => freshName(members, prefix);
  return [
    ...(isServer(target) && mode !== 'cluster'
      ? [simply('addReplica', { add: fresh('r'), replicaOf: name })]
      : []),
    ...(mode === 'sentinel' ? [simply('addSentinel', { add: fresh('s'), role: 'sentinel' })] : []),
    simply('addServer', { add: fresh('n') }),
    trafficOffer('addLoad', fresh('app'), 200),
    ...(role === 'client' ? [] : [simply('replace', { replace: name })]),
    ...(members.length > 1 ? [simply('remove', { remove: name })] : []),
  ];
}

function freshName(members: readonly MemberState[], prefix: string): string {
  let count = 1;
  while (members.some((member) => member.name === `${prefix}${count}`)) count++;
  return `${prefix}${count}`;
}

function numbers(answers: Answers): Record<string, number> {
  return Object.fromEntries(
    Object.entries(answers).flatMap(([name, value]) => (value ? [[name, Number(value)]] : [])),
  );
}
