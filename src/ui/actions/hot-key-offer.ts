import { shardIndexOf, slotOf } from '../../sharding/slots.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { Action, Step } from '../../lab/scenario/action-schema.ts';
import { masterOf, type Offer, type Situation } from './offer.ts';
import type { RefusalText } from './refusal-text.ts';

/** What real Redis serves unpipelined, which the lab's costs follow. */
const REQUESTS_PER_SECOND_AT_FULL_SPEED = 125_000;
/** A faster server is slowed to this first, as saturating it would take more than a browser keeps up with. */
const HOT_CPU = 20;
const OVERLOAD = 1.3;
/** Among these ids, every slot has a key. */
const PRODUCT_IDS = { first: 42, last: 300_000 };

/** Heats a key on the target's master or, while any key is hot, cools them all. */
export function hotKeyOffer(situation: Situation): Offer {
  const cooling = coolingActions(situation);
  if (cooling.length > 0) return { label: 'coolKey', actions: () => cooling };
  const master = masterBehind(situation);
  const key = master?.status === 'up' ? keyHeldBy(master, situation) : undefined;
  if (master && key) return { label: 'hotKey', actions: () => heatingActions(master, key) };
  const reason = (text: RefusalText): string => {
    if (!master) return text.noMaster;
    if (master.status !== 'up') return text.notRunning(master.name);
    return (master.isDeposed ? text.deposed : text.holdsNoKeys)(master.name);
  };
  return { label: 'hotKey', refuse: (_, text) => ({ message: reason(text) }), actions: () => [] };
}

function heatingActions({ name, machine }: MemberState, hotKey: string): Action[] {
  const cpu = Math.max(HOT_CPU, machine.cpu);
  const rate = Number(((OVERLOAD * REQUESTS_PER_SECOND_AT_FULL_SPEED) / cpu).toPrecision(1));
  return [...(cpu > machine.cpu ? [{ slow: name, cpu }] : []), { hotKey, rate }];
}

/** Ends each hot key, takes away the client that read it, and undoes the slowing that came with it. */
function coolingActions({ members, steps }: Situation): Action[] {
  const latest = new Map(steps.flatMap((step) => ('hotKey' in step ? [[step.hotKey, step] as const] : [])));
  return [...latest.values()].flatMap((step) => {
    const reader = step.rate > 0 && members.findLast(({ client }) => client?.onlyKey === step.hotKey);
    if (!reader) return [];
    const slowed = members.find(({ name }) => wasSlowedOnlyFor(step, name, steps));
    return [
      ...(slowed ? [{ unslow: slowed.name }] : []),
      { hotKey: step.hotKey, rate: 0 },
      { remove: reader.name },
    ];
  });
}

/** `unslow` undoes every kind of slowing, so it must not be sent where the user has added one. */
function wasSlowedOnlyFor(heating: Step, name: string, steps: readonly Step[]): boolean {
  const slowing = steps[steps.indexOf(heating) - 1];
  if (!slowing || !('slow' in slowing) || slowing.slow !== name || slowing.at !== heating.at) return false;
  const since = steps.findLastIndex((step) => 'unslow' in step && step.unslow === name);
  const inForce = steps.slice(since + 1).filter((step) => 'slow' in step && step.slow === name);
  return inForce.length === 1 && inForce[0] === slowing;
}

/** A sentinel or a client has no master of its own, so it stands for the first that runs. */
function masterBehind({ target, members }: Situation): MemberState | undefined {
  if (target.shard === undefined)
    return members.find(({ role, status, isDeposed }) => role === 'master' && status === 'up' && !isDeposed);
  return target.status === 'up' && !target.isDeposed ? (masterOf(target, members) ?? target) : target;
}

function keyHeldBy(master: MemberState, { shardCount }: Situation): string | undefined {
  const slots = master.cluster?.slots;
  const { shard = 0 } = master;
  if (master.role !== 'master' || master.isDeposed || (slots ? slots.length === 0 : shard >= shardCount))
    return undefined;
  const isHeld = (key: string): boolean => {
    const slot = slotOf(key);
    return slots
      ? slots.some(([first, last]) => slot >= first && slot <= last)
      : shardIndexOf(key, shardCount) === shard;
  };
  for (let id = PRODUCT_IDS.first; id <= PRODUCT_IDS.last; id++)
    if (isHeld(`product:${id}`)) return `product:${id}`;
  return undefined;
}
