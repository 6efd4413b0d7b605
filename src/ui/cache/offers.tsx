import type { ReactElement } from 'react';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { DEFAULT_CALLERS_A_SECOND } from '../../shared/cache.ts';
import { ActionButton } from '../actions/action-button.tsx';
import { formatStep } from '../common/format.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { isRunning } from '../state/members.ts';
import { useText } from '../text/text.ts';
import { CACHE_TEXT } from './text.ts';
import { useTrafficSetting } from './use-traffic-setting.ts';

export interface Offer {
  label: keyof typeof CACHE_TEXT.en.actions;
  action: Action;
  /** It puts an end to a fault. */
  isUndoing?: boolean;
}

export type OfferName =
  'expireAll' | 'expireHot' | 'flush' | 'redis' | 'bot' | 'botIds' | 'warm' | 'shed' | 'database';

export const VISITORS = 'visitors';
export const BOT = 'bot';
/** The bot sends this many requests for each of the visitors'. */
const BOT_RATE_PER_VISIT = 1.5;
const MOST_BOT_RATE = 4000;
/** The bot asks for three ids. One of them is negative, which is the only kind that validation can catch. */
const FEW_IDS = { absentIds: 3, malformed: 0.34 };
const NEW_IDS = { absentIds: 1_000_000_000, malformed: 0 };
/** With more absent ids than this to choose from, hardly any comes twice. */
const MANY_IDS = 1_000_000;
const SHED_SHARE = 0.9;

/** The shop's first kind of caller, and how many of them the scenario sends a second. */
export function useVisitors(): { name: string; rate: number } {
  const traffic = useFrame((frame) => frame.scenario.app?.traffic);
  const [name = VISITORS] = Object.keys(traffic ?? {});
  return { name, rate: traffic?.[name]?.rate ?? DEFAULT_CALLERS_A_SECOND };
}

export function botRateFor(visitorsRate: number): number {
  return Math.min(MOST_BOT_RATE, Math.ceil(BOT_RATE_PER_VISIT * visitorsRate));
}

/** Whether the bot is asking for absent ids at the playhead, and whether it makes up a new one each time. */
export function useBot(): { isOn: boolean; hasNewIds: boolean } {
  const isOn = (useTrafficSetting(BOT, 'rate') ?? 0) > 0;
  const idCount = useTrafficSetting(BOT, 'absentIds') ?? (isOn ? Infinity : 0);
  return { isOn, hasNewIds: idCount > MANY_IDS };
}

/** What can be done to the cache. While a fault lasts, its offer is the action that ends it. */
export function useOffers(): Record<OfferName, Offer> {
  const hasMaster = useFrame(({ members }) =>
    members.some((each) => each.role === 'master' && isRunning(each)),
  );
  const visitors = useVisitors();
  const bot = useBot();
  const isShed = (useTrafficSetting(visitors.name, 'shed') ?? 0) > 0;
  const attack = { traffic: BOT, rate: botRateFor(visitors.rate), absent: 1, callers: 2 };
  return {
    expireAll: { label: 'expireAll', action: { expire: 'all' } },
    expireHot: { label: 'expireHot', action: { expire: 'hot' } },
    flush: { label: 'flush', action: { flush: 'all' } },
    redis: hasMaster
      ? { label: 'killRedis', action: { redis: 'kill' } }
      : { label: 'startRedis', action: { redis: 'start' }, isUndoing: true },
    bot: bot.isOn
      ? { label: 'endFlood', action: { traffic: BOT, rate: 0 }, isUndoing: true }
      : { label: 'flood', action: { ...attack, ...FEW_IDS } },
    botIds:
      bot.isOn && bot.hasNewIds
        ? { label: 'fewIds', action: { ...attack, ...FEW_IDS } }
        : { label: 'newIds', action: { ...attack, ...NEW_IDS } },
    warm: { label: 'warm', action: { warm: 'all' } },
    shed: isShed
      ? { label: 'unshed', action: { traffic: visitors.name, shed: 0 } }
      : { label: 'shed', action: { traffic: visitors.name, shed: SHED_SHARE } },
    database: { label: 'restartDatabase', action: { restart: 'db' } },
  };
}

export function OfferButton({
  name,
  isPrimary = false,
}: {
  name: OfferName;
  isPrimary?: boolean;
}): ReactElement {
  const text = useText(CACHE_TEXT).actions;
  const controller = useController();
  const { label, action, isUndoing } = useOffers()[name];
  return (
    <ActionButton
      className={isPrimary ? 'button primary' : 'button'}
      data-tone={isPrimary ? (isUndoing ? 'recovery' : 'fault') : undefined}
      title={formatStep(action)}
      onClick={() => controller.act(action)}
    >
      {text[label]}
    </ActionButton>
  );
}
