import { CONSOLE_CLIENT } from '../../shared/console.ts';
import { SLOT_COUNT } from '../../sharding/slots.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import type { Offer, Situation } from './offers.ts';

function cli(line: string): Action {
  return { cli: line, client: CONSOLE_CLIENT };
}

function hasSlots({ role, cluster }: MemberState): boolean {
  return role === 'master' && (cluster?.slots.length ?? 0) > 0;
}

/** Each is a redis-cli line, and prints in the console. `freshName` is for a spare that has yet to be launched. */
export function clusterOffers({ target, members }: Situation, freshName: string): Offer[] {
  const running = members.filter(({ cluster, status }) => cluster && status === 'up');
  const masters = running.filter(({ role }) => role === 'master');
  const entry = (masters.find((master) => master !== target && hasSlots(master)) ?? masters[0])?.name;
  if (entry === undefined) return [];
  const spare = [target, ...running].find(({ role, status }) => role === 'spare' && status === 'up')?.name;
  const launch = spare ? [] : [{ add: freshName }];
  const join = `--cluster add-node ${spare ?? freshName} ${entry}`;
  const master = (masters.find(({ name }) => name === target.name || name === target.follows) ?? masters[0])
    .name;
  const emptyMaster = masters.find((each) => !hasSlots(each))?.name;
  const line = (label: Offer['label'], text: string): Offer => ({ label, actions: () => [cli(text)] });
  const isMember = running.includes(target) && target.role !== 'spare';
  const leaving = hasSlots(target)
    ? line('drain', `--cluster rebalance ${entry} --cluster-weight ${target.name}=0`)
    : line('takeOut', `--cluster del-node ${entry} ${target.name}`);
  return [
    { label: 'joinAsMaster', actions: () => [...launch, cli(join)] },
    {
      label: 'joinAsReplica',
      fields: [{ name: 'master', initial: master }],
      actions: (answers) => [
        ...launch,
        cli(`${join} --cluster-slave --cluster-master-id ${answers.master ?? master}`),
      ],
    },
    {
      label: 'reshard',
      fields: [
        { name: 'slots', initial: String(emptyMaster ? Math.floor(SLOT_COUNT / masters.length) : 1000) },
        { name: 'sources', initial: 'all' },
        { name: 'receiver', initial: emptyMaster ?? master },
      ],
      actions: ({ slots = '0', sources = 'all', receiver = master }) => [
        cli(
          `--cluster reshard ${entry} --cluster-from ${sources.replace(/[\s,，]+/g, ',')} --cluster-to ${receiver} --cluster-slots ${slots} --cluster-yes`,
        ),
      ],
    },
    line('rebalance', `--cluster rebalance ${entry} --cluster-use-empty-masters`),
    ...(running.some(({ cluster }) => cluster?.migrating.length || cluster?.importing.length)
      ? [line('fix', `--cluster fix ${entry}`)]
      : []),
    ...failoverOffers(target, running),
    ...(isMember ? [leaving] : []),
  ];
}

/** A failover by hand is asked of the replica that is to take over. */
function failoverOffers(target: MemberState, running: readonly MemberState[]): Offer[] {
  const replicas = running.filter(({ role }) => role === 'replica');
  const heir =
    replicas.find((each) => each === target) ?? replicas.find(({ follows }) => follows === target.name);
  return heir ? [{ label: 'failOver', actions: () => [cli(`-h ${heir.name} cluster failover`)] }] : [];
}
