import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { followedIn, isRunning, isServer } from '../state/members.ts';
import { addressOffers } from './address-offers.ts';
import { namesIn, numberIn, numbersIn } from './answers.ts';
import { clusterOffers } from './cluster-offers.ts';
import { diskOffers, diskRemedies } from './disk-offers.ts';
import { hotKeyOffer } from './hot-key-offer.ts';
import { memoryOffers } from './memory-offers.ts';
import { command, loginOf, masterOf, type Offer, offerOf, type Situation } from './offer.ts';
import { engineOffers, supervisorOffers, zoneOffers } from './platform-offers.ts';

/** The buttons: for each fault, the fault or its undoing. */
export function mainOffers(situation: Situation): Offer[] {
  const { target, members, hasCuts } = situation;
  const { name, status } = target;
  const others = members.filter((member) => member !== target).map((member) => member.name);
  const freezing = { icon: 'freeze', shortcut: 'p' } as const;
  const cutting = { icon: 'cut', shortcut: 'c' } as const;
  return [
    isRunning(target)
      ? offerOf('kill', { kill: name }, { icon: 'kill', shortcut: 'k' })
      : offerOf('restart', { restart: name }, { icon: 'reset', shortcut: 'k' }),
    status === 'paused'
      ? offerOf('resume', { resume: name }, { ...freezing, icon: 'thaw' })
      : { label: 'pause', ...freezing, actions: () => (isRunning(target) ? [{ pause: name }] : []) },
    hasCuts
      ? offerOf('heal', { heal: 'all' }, cutting)
      : {
          label: 'isolate',
          ...cutting,
          actions: () => (others.length > 0 ? [{ cut: [[name], others] }] : []),
        },
    { ...hotKeyOffer(situation), icon: 'flame', shortcut: 'h' },
    ...loggedIn(diskRemedies(target), situation),
  ];
}

/** Its clients go on writing to a master that the rest replace, so those writes are first stranded and then lost. */
export function strandOffers({ target, members, mode, hasCuts }: Situation): Offer[] {
  const master =
    (isServer(target) && masterOf(target, members)) ||
    members.find(({ role, isDeposed }) => role === 'master' && !isDeposed);
  const clients = members.filter(({ client }) => client?.kind === 'load' || client?.kind === 'program');
  const canBeReplaced = (mode === 'sentinel' || mode === 'cluster') && followedIn(members).has(master?.name);
  if (master?.status !== 'up' || !canBeReplaced || clients.length === 0 || hasCuts) return [];
  const inside = [master, ...clients];
  const [from, to] = [inside, members.filter((each) => !inside.includes(each))].map((side) =>
    side.map(({ name }) => name),
  );
  return [offerOf('strand', { cut: [from, to] })];
}

/** The menu, in groups. */
export function moreOffers(situation: Situation): Record<OfferGroup, Offer[]> {
  return {
    cluster:
      situation.mode === 'cluster'
        ? loggedIn(clusterOffers(situation, freshName(situation.members, 'n')), situation)
        : [],
    life: [
      ...lifeOffers(situation),
      ...engineOffers(situation),
      ...addressOffers(situation),
      ...zoneOffers(situation),
      ...supervisorOffers(situation),
    ],
    conditions: conditionOffers(situation),
    disk: loggedIn(diskOffers(situation.target), situation),
    memory: memoryOffers(situation),
    membership: membershipOffers(situation),
  };
}

export type OfferGroup = 'cluster' | 'life' | 'conditions' | 'disk' | 'memory' | 'membership';

/** The same offers, whose runs of redis-cli give the servers' password. A sentinel does not have that password. */
function loggedIn(offers: Offer[], { topology }: Situation): Offer[] {
  const withLogin = (action: Action): Action =>
    'cli' in action ? { ...action, cli: loginOf(topology) + action.cli } : action;
  return offers.map((offer) => ({ ...offer, actions: (answers) => offer.actions(answers).map(withLogin) }));
}

function lifeOffers({ target: { name, status, host, role } }: Situation): Offer[] {
  return [
    ...(status === 'up' ? [offerOf('stop', { stop: name }), offerOf('restart', { restart: name })] : []),
    ...(role === 'client' ? [] : [offerOf('wipe', { restart: name, wipe: true })]),
    status === 'unpowered' ? offerOf('powerOn', { powerOn: host }) : offerOf('powerOff', { powerOff: host }),
  ];
}

function conditionOffers(situation: Situation): Offer[] {
  const { target, members } = situation;
  const { name, machine } = target;
  const isSlow =
    machine.latencyMs > 0 ||
    machine.lossShare > 0 ||
    machine.bytesPerSecond !== undefined ||
    machine.fsyncMs !== undefined ||
    machine.cpu !== 1;
  return [
    cutOffer(target, members),
    {
      label: 'slow',
      fields: [
        { name: 'latency', initial: '200ms', isOptional: true },
        { name: 'bandwidth', initial: '', placeholder: '4mb', isOptional: true },
        { name: 'cpu', initial: '', placeholder: String(machine.cpu), isOptional: true },
        { name: 'fsync', initial: '', placeholder: '1ms', isOptional: true },
      ],
      actions: ({ cpu, ...rest }) => [{ slow: name, ...rest, ...numbersIn({ cpu }) }],
    },
    {
      label: 'losePackets',
      fields: [{ name: 'loss', initial: '5%' }],
      actions: ({ loss }) => [{ slow: name, loss }],
    },
    ...(isSlow ? [offerOf('unslow', { unslow: name })] : []),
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
      actions: ({ key = '', rate }) => [{ hotKey: key, rate: numberIn(rate) }],
    },
    ...(target.client?.kind === 'load' ? [trafficOffer('load', name, target.client.rate)] : []),
    ...(isServer(target) ? loggedIn([configOffer(target)], situation) : []),
    ...(target.role === 'sentinel' ? [configOffer(target)] : []),
  ];
}

function cutOffer(target: MemberState, members: readonly MemberState[]): Offer {
  const others = members.filter((member) => member !== target).map(({ name }) => name);
  return {
    label: 'cut',
    fields: [
      { name: 'from', initial: target.name },
      { name: 'to', initial: others.join(', ') },
      { name: 'oneWay', initial: false },
    ],
    refuse(answers, text) {
      const known = new Set(members.flatMap(({ name, host, zone }) => [name, host, zone?.name]));
      for (const field of ['from', 'to'] as const) {
        const names = namesIn(answers[field]);
        const unknown = names.find((name) => !known.has(name));
        if (names.length === 0) return { field, message: text.blank };
        if (unknown) return { field, message: text.unknownName(unknown) };
      }
      const onBoth = namesIn(answers.to).find((name) => namesIn(answers.from).includes(name));
      return onBoth ? { field: 'to', message: text.onBothSides(onBoth) } : undefined;
    },
    actions: ({ from, to, oneWay }) => [
      { cut: [namesIn(from), namesIn(to)], ...(oneWay && { oneWay: true }) },
    ],
  };
}

function trafficOffer(label: Offer['label'], name: string, rate: number): Offer {
  return {
    label,
    fields: [
      { name: 'rate', initial: String(rate), isOptional: true },
      { name: 'writes', initial: '', isOptional: true },
      { name: 'keys', initial: '', isOptional: true },
    ],
    actions: (answers) => [{ load: name, ...numbersIn(answers) }],
  };
}

function configOffer({ name: node, role, sentinel }: MemberState): Offer {
  const isSentinel = role === 'sentinel';
  const quoted = (word = ''): string => (/^[\w.-]+$/.test(word) ? word : JSON.stringify(word));
  const verb = isSentinel ? `SENTINEL SET ${sentinel?.masters[0]?.name ?? 'mymaster'}` : 'CONFIG SET';
  return {
    label: 'configure',
    asks: node,
    fields: [
      { name: 'directive', initial: isSentinel ? 'down-after-milliseconds' : 'replica-priority' },
      { name: 'value', initial: isSentinel ? '1000' : '10', isOptional: true },
      ...(isSentinel ? [] : [{ name: 'persist', initial: true } as const]),
    ],
    actions: ({ directive, value, persist }) => [
      command(node, `${verb} ${quoted(directive)} ${quoted(value)}`),
      ...(persist ? [command(node, 'CONFIG REWRITE')] : []),
    ],
  };
}

function membershipOffers({ target, members, mode }: Situation): Offer[] {
  const { name, role } = target;
  const fresh = (prefix: string): string => freshName(members, prefix);
  return [
    ...(isServer(target) && mode !== 'cluster'
      ? [offerOf('addReplica', { add: fresh('r'), replicaOf: name })]
      : []),
    ...(mode === 'sentinel' ? [offerOf('addSentinel', { add: fresh('s'), role: 'sentinel' })] : []),
    offerOf('addServer', { add: fresh('n') }),
    trafficOffer('addLoad', fresh('app'), 200),
    ...(role === 'client' ? [] : [offerOf('replace', { replace: name })]),
    ...(members.length > 1 ? [offerOf('remove', { remove: name })] : []),
  ];
}

function freshName(members: readonly MemberState[], prefix: string): string {
  let count = 1;
  while (members.some((member) => member.name === `${prefix}${count}`)) count++;
  return `${prefix}${count}`;
}
