import type { ReactElement } from 'react';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { ActionButton } from '../actions/action-button.tsx';
import { formatStep } from '../common/format.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { isRunning } from '../state/members.ts';
import { useText } from '../text/text.ts';
import { CACHE_TEXT } from './text.ts';
import { useTrafficSetting } from './use-traffic-setting.ts';

type Offer = [label: keyof typeof CACHE_TEXT.en.actions, action: Action];

const FLOOD = { traffic: 'bot', rate: 4000, absent: 1, callers: 4 };
const SHED_SHARE = 0.9;

/** One click for each thing that befalls a cache, or for its undoing. */
export default function ShopActions(): ReactElement {
  const text = useText(CACHE_TEXT).actions;
  const controller = useController();
  const masters = useFrame((frame) => frame.members).filter(({ role }) => role === 'master');
  const traffic = useFrame((frame) => frame.scenario.app?.traffic);
  const [visitors = 'visitors'] = Object.keys(traffic ?? {});
  const isFlooded = (useTrafficSetting(FLOOD.traffic, 'rate') ?? 0) > 0;
  const isShed = (useTrafficSetting(visitors, 'shed') ?? 0) > 0;
  const offers: Offer[] = [
    ['expireAll', { expire: 'all' }],
    ['expireHot', { expire: 'hot' }],
    ['flush', { flush: 'all' }],
    masters.some(isRunning) ? ['killRedis', { redis: 'kill' }] : ['startRedis', { redis: 'start' }],
    isFlooded ? ['endFlood', { traffic: FLOOD.traffic, rate: 0 }] : ['flood', FLOOD],
    ['warm', { warm: 'all' }],
    isShed ? ['unshed', { traffic: visitors, shed: 0 }] : ['shed', { traffic: visitors, shed: SHED_SHARE }],
    ['restartDatabase', { restart: 'db' }],
  ];
  return (
    <>
      {offers.map(([label, action], index) => (
        <ActionButton
          key={index}
          className={index === 0 ? 'button primary' : 'button'}
          data-tone={index === 0 ? 'fault' : undefined}
          title={formatStep(action)}
          onClick={() => controller.act(action)}
        >
          {text[label]}
        </ActionButton>
      ))}
    </>
  );
}
