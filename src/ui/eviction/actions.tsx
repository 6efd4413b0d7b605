import type { ReactElement } from 'react';
import type { MemoryState } from '../../lab/probes/eviction.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { SCAN, TREND_STREAM } from '../../lessons/eviction.ts';
import { ADDER, addition, scan, SCANNER, shelfSizeOf, valuesOf } from '../../lessons/shelf.ts';
import type { Frame } from '../../worker/frame.ts';
import { ActionButton } from '../actions/action-button.tsx';
import { Icon } from '../common/icon.tsx';
import { Popup } from '../common/popup.tsx';
import { stepsSoFar } from '../picture/steps-so-far.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { MemorySettings, PolicyPicker } from './settings.tsx';
import { EVICTION_TEXT } from './text.ts';
import { SCAN_POLICIES, usePolicyVariants } from './use-policy-variants.ts';
import { useMemory } from './use-scene.ts';

/** A prime, so that trend after trend lands on other items. */
const TREND_SHIFT = 1009;

export function ShelfActions(): ReactElement {
  const text = useText(EVICTION_TEXT);
  const act = useAct();
  const memory = useMemory();
  const add = (frame: Frame): Action =>
    addition(
      stepsSoFar(frame).filter((step) => 'load' in step && step.load === ADDER).length,
      valuesOf(frame.scenario),
    );
  return (
    <>
      <ActionButton className="button primary" disabled={!memory?.census} onClick={() => act(add)}>
        <Icon name="plus" />
        {text.add}
      </ActionButton>
      <ScanButton memory={memory} className="button" />
      <PolicyPicker memory={memory} />
      <More memory={memory} />
    </>
  );
}

export function PoliciesActions(): ReactElement {
  const memory = useMemory();
  return (
    <>
      <ScanButton memory={memory} className="button primary" />
      <TrendButton className="button" />
      <More memory={memory} hasTrend={false} />
    </>
  );
}

/** Does the action that suits the run as it is when the button is pressed. */
function useAct(): (actionFor: (frame: Frame) => Action) => void {
  const controller = useController();
  return (actionFor) => controller.act(actionFor(controller.store.getState().frame as Frame));
}

function ScanButton({
  memory,
  className,
}: {
  memory: MemoryState | undefined;
  className: string;
}): ReactElement {
  const text = useText(EVICTION_TEXT);
  const act = useAct();
  const scanVariants = usePolicyVariants(SCAN_POLICIES);
  const start = ({ scenario }: Frame): Action =>
    scenario.app ? SCAN : scan(shelfSizeOf(scenario) ?? memory?.census?.keyCount ?? 0, valuesOf(scenario));
  const stop = (frame: Frame): Action => {
    const last = stepsSoFar(frame).findLast((step) => 'scan' in step && step.scan);
    if (last && 'traffic' in last) return { traffic: last.traffic, rate: 0 };
    return { load: last && 'load' in last ? last.load : SCANNER, rate: 0 };
  };
  const toggle = (): void => {
    if (!memory?.isScanning) scanVariants.add();
    act(memory?.isScanning ? stop : start);
  };
  return (
    <ActionButton className={className} disabled={!memory?.census && !memory?.isScanning} onClick={toggle}>
      {memory?.isScanning ? text.endScan : text.scan}
    </ActionButton>
  );
}

/** Makes the visitors want other keys. A scenario without visitors has no such button. */
function TrendButton({
  className,
  onDone,
}: {
  className?: string;
  onDone?: () => void;
}): ReactElement | null {
  const text = useText(EVICTION_TEXT);
  const act = useAct();
  const { app, load } = useFrame((frame) => frame.scenario);
  const visitors = load?.find(({ name }) => name === TREND_STREAM);
  if (!visitors && !app?.traffic?.[TREND_STREAM]) return null;
  const trend = (frame: Frame): Action => {
    const count = 1 + stepsSoFar(frame).filter((step) => 'shift' in step).length;
    return visitors
      ? { load: TREND_STREAM, shift: count * Math.min(TREND_SHIFT, visitors.keys ?? TREND_SHIFT) }
      : { traffic: TREND_STREAM, shift: (count * TREND_SHIFT) % (app?.items ?? TREND_SHIFT + 1) };
  };
  return (
    <button className={className} onClick={() => (onDone?.(), act(trend))}>
      {text.trend}
    </button>
  );
}

function More({
  memory,
  hasTrend = true,
}: {
  memory: MemoryState | undefined;
  hasTrend?: boolean;
}): ReactElement {
  const text = useText(EVICTION_TEXT);
  return (
    <Popup label={text.more}>
      {(close) => (
        <>
          {memory && <MemorySettings memory={memory} />}
          {hasTrend && (
            <div className="offer-group">
              <TrendButton onDone={close} />
            </div>
          )}
        </>
      )}
    </Popup>
  );
}
