import type { ReactElement } from 'react';
import { useShallow } from 'zustand/shallow';
import type { Action, Step } from '../../lab/scenario/action-schema.ts';
import { HOT_KEY_NAME, overloadingRate } from '../../lessons/hot-key.ts';
import { HOT_KEY_REMEDIES } from '../../shared/hot-key.ts';
import type { Frame } from '../../worker/frame.ts';
import { ActionBar } from '../actions/action-bar.tsx';
import { ActionButton } from '../actions/action-button.tsx';
import { Icon } from '../common/icon.tsx';
import { Popup } from '../common/popup.tsx';
import { stepsSoFar } from '../picture/steps-so-far.ts';
import { useController, useFrame, useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { HOT_KEY_TEXT } from './text.ts';
import { useHotKey } from './use-hot-key.ts';
import './hot-key.css';

/** Servers must be slowed at least this many times, or a browser cannot simulate enough requests to overload one. */
const LEAST_CPU = 20;
const FANS = 'fans';

/** The load that can be made to rush for a hot key, which this file calls the shop. */
function shopIn({ members, scenario }: Frame): string | undefined {
  if ((scenario.topology.cpu ?? 1) < LEAST_CPU) return undefined;
  return members.find(({ client }) => client?.kind === 'load' && client.onlyKey === undefined)?.name;
}

/** The hot keys that those steps have left on. A load has one at a time. */
function rushesAfter(steps: readonly Step[]): { hotKey: string; from?: string }[] {
  const heatings = steps.filter((step) => 'hotKey' in step);
  const latest = new Map(heatings.map((step) => [step.from ?? `key ${step.hotKey}`, step]));
  return [...latest.values()]
    .filter(({ rate }) => rate > 0)
    .map(({ hotKey, from }) => ({ hotKey, ...(from && { from }) }));
}

export default function HotKeyActions(): ReactElement | undefined {
  const shop = useFrame(shopIn);
  const isSlowApp = useFrame(({ scenario }) => scenario.app && (scenario.topology.cpu ?? 1) >= LEAST_CPU);
  const hasDetails = useLab((state) => state.hasDetails);
  if (shop !== undefined) return <ShopActions shop={shop} />;
  if (isSlowApp) return <AppAction />;
  return hasDetails ? undefined : <ActionBar isBrief />;
}

/** An application's remedies are part of its scenario, so here the rush only starts and stops. */
function AppAction(): ReactElement {
  const text = useText(HOT_KEY_TEXT).actions;
  const controller = useController();
  const cpu = useFrame(({ scenario }) => scenario.topology.cpu ?? 1);
  const rates = useFrame(useShallow(stepsSoFar)).flatMap((step) =>
    'traffic' in step && step.traffic === FANS ? (step.rate ?? []) : [],
  );
  const isHot = (rates.at(-1) ?? 0) > 0;
  return (
    <ActionButton
      className="button primary"
      data-tone={isHot ? undefined : 'fault'}
      onClick={() => controller.act({ traffic: FANS, rate: isHot ? 0 : overloadingRate(cpu), hot: 1 })}
    >
      {isHot ? text.cool : text.heat}
    </ActionButton>
  );
}

function ShopActions({ shop }: { shop: string }): ReactElement {
  const text = useText(HOT_KEY_TEXT);
  const controller = useController();
  const { mode, cpu = 1 } = useFrame(({ scenario }) => scenario.topology);
  const attempt = useHotKey()?.attempt;
  const isAdding = attempt?.kind === 'shard' && attempt.outcome === 'working';
  const done = useFrame(useShallow(stepsSoFar));
  const rushes = rushesAfter(done);
  const remedy =
    done.flatMap((step) => ('load' in step && step.load === shop && step.hotKeyRemedy) || []).at(-1) ??
    'none';
  const isHot = rushes.length > 0;
  const heating: Action[] = [
    ...(remedy === 'none' ? [] : [{ load: shop, hotKeyRemedy: 'none' } as const]),
    { hotKey: HOT_KEY_NAME, rate: overloadingRate(cpu), from: shop },
  ];
  const addShard = (): void => {
    const { members, names } = controller.store.getState().frame as Frame;
    const taken = new Set([...Object.values(names), ...members.map(({ name }) => name)]);
    const masters = members.filter(({ role }) => role === 'master');
    let number = 1;
    while (taken.has(`m${number}`)) number++;
    const entry = masters.find(({ status }) => status === 'up') ?? masters.at(0) ?? members[0];
    controller.act({ add: `m${number}`, shardOf: entry.name });
  };
  return (
    <>
      <ActionButton
        className="button primary"
        data-tone={isHot ? undefined : 'fault'}
        onClick={() => controller.act(...(isHot ? rushes.map((rush) => ({ ...rush, rate: 0 })) : heating))}
      >
        {text.actions[isHot ? 'cool' : 'heat']}
      </ActionButton>
      {mode === 'cluster' && (
        <ActionButton className="button" disabled={isAdding} onClick={addShard}>
          {text.actions.addShard}
        </ActionButton>
      )}
      <Popup label={text.actions.remedy}>
        {(close) => (
          <div className="offer-group hot-key-remedies">
            {HOT_KEY_REMEDIES.filter((each) => each !== 'copies' || mode === 'cluster').map((each) => (
              <button
                key={each}
                aria-pressed={each === remedy}
                onClick={() => {
                  close();
                  // A remedy needs a rush from this load to act on.
                  const own = rushes.some(({ from }) => from === shop)
                    ? []
                    : [...rushes.map((rush) => ({ ...rush, rate: 0 })), ...heating.slice(-1)];
                  controller.act(...own, { load: shop, hotKeyRemedy: each });
                }}
              >
                {text.remedies[each]}
                {each === remedy && <Icon name="tick" />}
              </button>
            ))}
          </div>
        )}
      </Popup>
    </>
  );
}
