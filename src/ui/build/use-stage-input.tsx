import {
  type ComponentProps,
  type HTMLAttributes,
  type KeyboardEvent,
  type ReactElement,
  type RefObject,
  useEffect,
  useEffectEvent,
  useId,
  useMemo,
  useRef,
  useState,
} from 'react';
import { Icon } from '../common/icon.tsx';
import { Popup } from '../common/popup.tsx';
import type { DrawnFlight } from '../stage/draw-flights.ts';
import type { Layout } from '../stage/layout.ts';
import { useController } from '../state/hooks.ts';
import { useAllowance } from './allowance.ts';
import { BuildMenu } from './build-menu.tsx';
import { gestureOf } from './gesture.ts';
import { GestureMarks } from './gesture-marks.tsx';
import { isPossible, type Move } from './move.ts';
import { ReportNote } from './report-note.tsx';
import { SelectionBar } from './selection-bar.tsx';
import { cardOf, styleOf } from './strokes.ts';
import { useBuilder } from './use-builder.ts';
import { type Press, useGestures } from './use-gestures.ts';
import { useSelection } from './use-selection.ts';
import './build.css';

/** What the stage needs in order to be worked by pointer and by keyboard. */
export interface StageInput {
  /** For the whole stage. */
  floorProps: HTMLAttributes<HTMLElement> & { 'data-input': string };
  /** For the list box that holds the cards. */
  listProps: ComponentProps<'div'>;
  /** A card's element id is this and then its member's name. */
  idPrefix: string;
  chosen: ReadonlySet<string>;
  /** Drawn over the cards: the Build control, what a gesture would do, and what can be done with the selection. */
  overlay: ReactElement;
}

export function useStageInput(layout: Layout, drawnRef: RefObject<DrawnFlight[]>): StageInput {
  const controller = useController();
  const allowance = useAllowance();
  const builder = useBuilder();
  const { site } = builder;
  const { text } = site;
  const idPrefix = useId();
  const listRef = useRef<HTMLDivElement>(null);
  const overlayRef = useRef<HTMLDivElement>(null);
  const names = useMemo(() => [...layout.places.keys()], [layout]);
  const isActive = allowance.cuts || allowance.builds;
  const selection = useSelection(names, isActive);
  // Set by Draw a cut. Without it, a stroke that starts upwards or downwards scrolls a phone's page.
  const [isDrawing, setDrawing] = useState(false);
  usePressElsewhere(overlayRef, selection.isOpen, selection.close);

  const make = (move: Move): void => {
    selection.close();
    builder.make(move);
  };
  const openMessage = ({ message, progress }: NonNullable<Press['flight']>): void => {
    selection.close();
    controller.store.setState({ inspected: message.id, hasDetails: true });
    controller.scrubTo(message.atMs + (message.arrivalMs - message.atMs) * progress);
  };
  const { drag, handlers } = useGestures({
    layout,
    drawnRef,
    carriesCards: allowance.builds && !isDrawing,
    onClick(flight) {
      setDrawing(false);
      builder.dismiss();
      if (flight && allowance.opensDetails) openMessage(flight);
      else selection.clear();
    },
    onRelease(press) {
      setDrawing(false);
      const ended = gestureOf(press, site, layout, allowance);
      if (ended && (ended.isAimed || isPossible(ended.move))) make(ended.move);
    },
  });
  const gesture = drag && gestureOf(drag, site, layout, allowance);
  const cursor = selection.cursor !== undefined && cardOf(layout, selection.cursor);
  const hasBar = selection.isOpen && !drag && !isDrawing && isActive;

  return {
    floorProps: {
      ...handlers,
      'data-input': isDrawing
        ? 'drawing'
        : allowance.builds
          ? 'building'
          : allowance.cuts
            ? 'cutting'
            : 'none',
    },
    listProps: {
      ref: listRef,
      tabIndex: 0,
      'aria-activedescendant': selection.cursor && idPrefix + selection.cursor,
      'aria-multiselectable': isActive,
      'aria-description': allowance.builds ? text.keysHelp : undefined,
      onClick: selection.onClick,
      onBlur: selection.onBlur,
      onKeyDown(event) {
        if (event.ctrlKey || event.metaKey || event.altKey) return;
        if (selection.onKey(event) || pressControl(overlayRef.current, event)) event.preventDefault();
      },
    },
    idPrefix,
    chosen: new Set(selection.chosen),
    overlay: (
      <div ref={overlayRef} className="build-overlay">
        {cursor && selection.chosen.join() !== selection.cursor && (
          <div className="build-cursor" style={styleOf(cursor)} />
        )}
        {hasBar && (
          <SelectionBar
            site={site}
            selection={selection}
            allowance={allowance}
            layout={layout}
            listRef={listRef}
            onChoose={(move) => (listRef.current?.focus({ preventScroll: true }), make(move))}
          />
        )}
        {allowance.builds && (
          <div className="build-control build-corner" data-key="b">
            <Popup
              label={
                <>
                  <Icon name="plus" />
                  {text.build}
                </>
              }
            >
              {(close) => (
                <BuildMenu
                  site={site}
                  onChoose={(move) => (close(), make(move))}
                  onDraw={() => (close(), setDrawing(true))}
                />
              )}
            </Popup>
          </div>
        )}
        {drag && gesture ? (
          <GestureMarks drag={drag} gesture={gesture} layout={layout} text={text} />
        ) : isDrawing ? (
          <p className="build-note panel" data-side="bottom" data-tone="fault" role="status">
            {text.drawHint}
          </p>
        ) : (
          !hasBar && <ReportNote builder={builder} />
        )}
      </div>
    ),
  };
}

/** Presses the control that names this key in `data-key`. */
function pressControl(overlay: HTMLElement | null, { key, shiftKey, repeat }: KeyboardEvent): boolean {
  const letter = shiftKey ? key.toUpperCase() : key.toLowerCase();
  const wanted = key === 'Backspace' ? 'Delete' : key.length > 1 ? key : letter;
  const named = overlay?.querySelector(`[data-key="${CSS.escape(wanted)}"]`);
  const button = named?.closest('button') ?? named?.querySelector('button');
  if (!button) return false;
  if (repeat) return true;
  button.focus({ preventScroll: true });
  button.click();
  return true;
}

/** Calls back when the pointer goes down outside the stage that holds this element. */
function usePressElsewhere(
  ref: RefObject<HTMLElement | null>,
  isListening: boolean,
  onPress: () => void,
): void {
  const check = useEffectEvent((event: PointerEvent) => {
    if (!event.composedPath().includes(ref.current?.parentElement as EventTarget)) onPress();
  });
  useEffect(() => {
    if (!isListening) return undefined;
    const listener = (event: PointerEvent): void => check(event);
    addEventListener('pointerdown', listener);
    return () => removeEventListener('pointerdown', listener);
  }, [isListening]);
}
