import { type HTMLAttributes, type ReactElement, type RefObject, useId } from 'react';
import { firstFew } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import type { DrawnFlight } from '../stage/draw-flights.ts';
import { along } from '../stage/geometry.ts';
import type { Layout, Point } from '../stage/layout.ts';
import { Fence } from '../stage/links.tsx';
import { useController, useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { BUILD_TEXT } from './text.ts';
import { type PendingCut, useGestures } from './use-gestures.ts';
import './build.css';

/** What the stage needs in order to be worked by pointer and by keyboard. */
export interface Hands {
  /** For the whole stage. */
  floorProps: HTMLAttributes<HTMLElement>;
  /** For the list box that holds the cards. */
  listProps: HTMLAttributes<HTMLElement>;
  /** A card's element id is this and then its member's name. */
  idPrefix: string;
  chosen: ReadonlySet<string>;
  /** Drawn over the cards: what a gesture would do, and hints. */
  overlay: ReactElement;
}

export function useHands(layout: Layout, drawnRef: RefObject<DrawnFlight[]>): Hands {
  const text = useText(BUILD_TEXT);
  const { store } = useController();
  const idPrefix = useId();
  const selected = useLab((state) => state.selected);
  const { pendingCut, handlers } = useGestures(layout, drawnRef);
  const [cutOff = [], rest = []] = pendingCut?.sides ?? [];
  const names = [...layout.centres.keys()];
  const select = (name: string | undefined): void =>
    store.setState(({ seenBy }) => ({ selected: name, inspected: undefined, seenBy: seenBy && name }));
  return {
    floorProps: handlers,
    listProps: {
      tabIndex: 0,
      'aria-activedescendant': selected && idPrefix + selected,
      onClick({ target }) {
        const name = (target as Element).closest<HTMLElement>('[data-node]')?.dataset.node;
        if (name) select(name);
      },
      onKeyDown(event) {
        const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
        if (!step) return;
        event.preventDefault();
        select(names.at((names.indexOf(selected ?? '') + step) % names.length));
      },
    },
    idPrefix,
    chosen: new Set(selected ? [selected] : []),
    overlay: (
      <>
        {pendingCut && cutOff.length > 0 && (
          <svg className="stage-layer" aria-hidden="true">
            <Fence cut={{ from: cutOff, to: rest, isOneWay: pendingCut.isOneWay }} layout={layout} />
          </svg>
        )}
        {pendingCut && <CutLine from={pendingCut.from} to={pendingCut.to} />}
        {pendingCut && <ReleaseHint cut={pendingCut} />}
        {!pendingCut && names.length > 1 && <p className="stage-hint">{text.dragHint}</p>}
      </>
    ),
  };
}

function ReleaseHint({ cut: { sides, isOneWay } }: { cut: PendingCut }): ReactElement {
  const text = useText(BUILD_TEXT);
  const names = firstFew(sides[0]);
  const sentence =
    names.length === 0 ? text.partsNobody : (isOneWay ? text.releaseOneWay : text.release)(names);
  return (
    <p className="stage-hint" data-active="true">
      <Named>{sentence}</Named>{' '}
      {names.length > 0 && !isOneWay && <span className="stage-hint-keys">{text.releaseKeys}</span>}
    </p>
  );
}

/** A cut runs right across the stage, so the line is drawn past both ends of the drag. */
function CutLine({ from, to }: { from: Point; to: Point }): ReactElement {
  const [a, b] = [along(from, to, -50), along(from, to, 50)];
  return (
    <svg className="stage-layer stage-cut-line" aria-hidden="true">
      <line x1={a.x} y1={a.y} x2={b.x} y2={b.y} />
    </svg>
  );
}
