import { SLOT_COUNT } from '../../sharding/slots.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import { firstFew, formatCount } from '../common/format.ts';
import { slotCountOf } from '../slots/migration-text.ts';
import { hasSlots } from '../build/deployment.ts';
import { namesIn, numberIn } from './answers.ts';
import {
  cli,
  command,
  type FieldName,
  masterOf,
  type Offer,
  offerOf,
  type Refusal,
  type Situation,
} from './offer.ts';
import type { RefusalText } from './refusal-text.ts';

/** Each is a redis-cli line, and prints in the console. `freshName` is for a spare that has yet to be launched. */
export function clusterOffers({ target, members }: Situation, freshName: string): Offer[] {
  const running = members.filter(({ cluster, status }) => cluster && status === 'up');
  const masters = running.filter(({ role }) => role === 'master');
  const entry = (masters.find((master) => master !== target && hasSlots(master)) ?? masters[0])?.name;
  if (entry === undefined) return [];
  const spare = [target, ...running].find(({ role, status }) => role === 'spare' && status === 'up')?.name;
  const launch = spare ? [] : [{ add: freshName }];
  const join = `--cluster add-node ${spare ?? freshName} ${entry}`;
  const master = (masterOf(target, masters) ?? masters[0]).name;
  const line = (label: Offer['label'], text: string): Offer => offerOf(label, cli(text));
  const isMember = running.includes(target) && target.role !== 'spare';
  const leaving = hasSlots(target)
    ? line('drain', `--cluster rebalance ${entry} --cluster-weight ${target.name}=0`)
    : line('takeOut', `--cluster del-node ${entry} ${target.name}`);
  return [
    { label: 'joinAsMaster', actions: () => [...launch, cli(join)] },
    {
      label: 'joinAsReplica',
      fields: [{ name: 'master', initial: master }],
      refuse: (answers, text) => refuseUnlessMaster('master', answers.master ?? '', masters, text),
      actions: (answers) => [
        ...launch,
        cli(`${join} --cluster-slave --cluster-master-id ${answers.master ?? master}`),
      ],
    },
    reshardOffer(entry, master, masters),
    ...migrationOffers(master, masters),
    line('rebalance', `--cluster rebalance ${entry} --cluster-use-empty-masters`),
    ...(running.some(({ cluster }) => cluster?.migrating.length || cluster?.importing.length)
      ? [line('fix', `--cluster fix ${entry}`)]
      : []),
    ...failoverOffers(target, running),
    ...(isMember ? [leaving] : []),
  ];
}

function reshardOffer(entry: string, selected: string, masters: readonly MemberState[]): Offer {
  const emptyMaster = masters.find((each) => !hasSlots(each))?.name;
  return {
    label: 'reshard',
    fields: [
      { name: 'slots', initial: String(emptyMaster ? Math.floor(SLOT_COUNT / masters.length) : 1000) },
      { name: 'sources', initial: 'all' },
      { name: 'receiver', initial: emptyMaster ?? selected },
    ],
    // Given a count out of range, redis-cli asks for another. Given more than there are, it moves fewer.
    refuse({ slots, sources, receiver = '' }, text) {
      const count = numberIn(slots);
      if (!Number.isInteger(count) || count < 1 || count > SLOT_COUNT)
        return { field: 'slots', message: text.wholeNumber('1', formatCount(SLOT_COUNT)) };
      const givers =
        sources === 'all'
          ? masters.map(({ name }) => name).filter((name) => name !== receiver)
          : namesIn(sources);
      const refusal = [
        ...givers.map((name) => refuseUnlessMaster('sources', name, masters, text)),
        refuseUnlessMaster('receiver', receiver, masters, text),
      ].find(Boolean);
      if (refusal) return refusal;
      if (givers.includes(receiver)) return { field: 'sources', message: text.toItself(receiver) };
      const held = slotCountOf({
        slots: masters.flatMap(({ name, cluster }) => (givers.includes(name) ? (cluster?.slots ?? []) : [])),
      });
      return count > held ? { field: 'slots', message: text.tooFewSlots(held) } : undefined;
    },
    actions: ({ slots, sources, receiver = '' }) => [
      cli(
        `--cluster reshard ${entry} --cluster-from ${namesIn(sources).join()} --cluster-to ${receiver} --cluster-slots ${numberIn(slots)} --cluster-yes`,
      ),
    ],
  };
}

/** An atomic migration of the giver's first slots, by whichever command its engine has. */
function migrationOffers(selected: string, masters: readonly MemberState[]): Offer[] {
  const able = masters.filter(({ cluster }) => cluster?.slotTools);
  const giver = able.find((each) => each.name === selected && hasSlots(each)) ?? able.find(hasSlots);
  const others = able.filter((each) => each !== giver);
  const receiver = others.find((each) => !hasSlots(each)) ?? others.at(0);
  if (!giver || !receiver) return [];
  const clusterOf = (name = ''): MemberState['cluster'] => able.find((each) => each.name === name)?.cluster;
  const rangesOf = (name: string | undefined, count: number): number[] =>
    (clusterOf(name)?.slots ?? []).flatMap(([first, last]) => {
      const taken = Math.min(count, last - first + 1);
      count -= taken;
      return taken > 0 ? [first, first + taken - 1] : [];
    });
  const offer: Offer = {
    label: 'migrate',
    fields: [
      { name: 'slots', initial: String(Math.min(1000, slotCountOf(giver.cluster ?? { slots: [] }))) },
      { name: 'giver', initial: giver.name },
      { name: 'receiver', initial: receiver.name },
    ],
    refuse({ slots, giver: from = '', receiver: to = '' }, text) {
      const refusal =
        refuseUnlessMaster('giver', from, able, text) ?? refuseUnlessMaster('receiver', to, able, text);
      if (refusal) return refusal;
      if (from === to) return { field: 'giver', message: text.toItself(from) };
      const [count, held] = [numberIn(slots), slotCountOf(clusterOf(from) ?? { slots: [] })];
      if (count > held) return { field: 'slots', message: text.tooFewSlots(held) };
      const isWhole = Number.isInteger(count) && count > 0;
      return isWhole ? undefined : { field: 'slots', message: text.wholeNumber('1', formatCount(held)) };
    },
    actions({ slots, giver: from = '', receiver: to = '' }) {
      const ranges = rangesOf(from, numberIn(slots)).join(' ');
      return [
        clusterOf(from)?.slotTools?.migration === 'push'
          ? command(from, `CLUSTER MIGRATESLOTS SLOTSRANGE ${ranges} NODE ${clusterOf(to)?.id}`)
          : command(to, `CLUSTER MIGRATION IMPORT ${ranges}`),
      ];
    },
  };
  return [offer];
}

function refuseUnlessMaster(
  field: FieldName,
  name: string,
  masters: readonly MemberState[],
  text: RefusalText,
): Refusal | undefined {
  const names = masters.map((master) => master.name);
  return names.includes(name) ? undefined : { field, message: text.notAMaster(name, firstFew(names)) };
}

/** A failover by hand is asked of the replica that is to take over. */
function failoverOffers(target: MemberState, running: readonly MemberState[]): Offer[] {
  const replicas = running.filter(({ role }) => role === 'replica');
  const heir =
    replicas.find((each) => each === target) ?? replicas.find(({ shard }) => shard === target.shard);
  return heir ? [offerOf('failOver', command(heir.name, 'cluster failover'), { asks: heir.name })] : [];
}
