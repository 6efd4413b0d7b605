import { group } from 'd3';
import { type CSSProperties, type ReactElement, useCallback, useMemo, useRef } from 'react';
import type { MemberState } from '../../lab/history/member-state.ts';
import { firstFew } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { useSize } from '../common/use-size.ts';
import { Bounce } from '../console/bounce.tsx';
import { useController, useFrame, useLab, useNow, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { beliefsOf, believedCards } from './beliefs.ts';
import { type Card, cardsOf } from './cards.ts';
import type { DrawnFlight } from './draw-flights.ts';
import { FlightLayer } from './flight-layer.tsx';
import { along } from './geometry.ts';
import { layOut, type Point, type Occupant } from './layout.ts';
import { Fence, Links } from './links.tsx';
import { NodeCard } from './node-card.tsx';
import { STAGE_TEXT } from './text.ts';
import { type PendingCut, useGestures } from './use-gestures.ts';
import './stage.css';
import './node-card.css';

/** The height of a status below its card, and of the hint at the bottom of the stage. */
const STATUS_AND_HINT_PX = 48;

function occupantOf({ name, role, shard, origin, client }: MemberState): Occupant {
  // A database is called and never calls, so it stands among the servers.
  const isCaller = role === 'client' && client?.kind !== 'database';
  return {
    name,
    kind: role === 'sentinel' || isCaller ? role : 'server',
    shard,
    beganAsReplica: origin.role === 'replica',
  };
}

function useCards(members: MemberState[], observer: MemberState | undefined): Card[] {
  const names = useFrame((frame) => frame.names);
  const scene = { members, names, nowMs: useNow(100), text: useText(STAGE_TEXT) };
  const table = useProbe('nodeTable', observer?.cluster && { node: observer.name });
  const cards = cardsOf(scene);
  return observer ? believedCards(cards, observer.name, beliefsOf(observer, names, table), scene) : cards;
}

/** The Topology view: nodes, links and messages in flight. */
export function Stage(): ReactElement {
  const text = useText(STAGE_TEXT);
  const { store } = useController();
  const floor = useRef<HTMLDivElement>(null);
  const drawnRef = useRef<DrawnFlight[]>([]);
  const size = useSize(floor);
  const members = useFrame((frame) => frame.members);
  const cuts = useFrame((frame) => frame.cuts);
  const isCluster = useFrame((frame) => frame.scenario.topology.mode === 'cluster');
  const selected = useLab((state) => state.selected);
  const observer = useLab(({ seenBy, frame }) => frame?.members.find(({ name }) => name === seenBy));
  const occupants = useMemo(() => JSON.stringify(members.map(occupantOf)), [members]);
  const layout = useMemo(
    () => layOut(JSON.parse(occupants) as Occupant[], isCluster, size),
    [occupants, isCluster, size],
  );
  const cards = useCards(members, observer);
  const { pendingCut, handlers } = useGestures(layout, drawnRef);
  const [cutOff = [], rest = []] = pendingCut?.sides ?? [];
  const select = useCallback(
    (name: string) =>
      store.setState(({ seenBy }) => ({ selected: name, inspected: undefined, seenBy: seenBy && name })),
    [store],
  );
  const isHintCovered = cards.some(
    ({ name, status }) =>
      status &&
      (layout.centres.get(name) as Point).y + layout.card.height / 2 > size.height - STATUS_AND_HINT_PX,
  );
  const settings = useFrame((frame) => frame.scenario.topology.nodes);
  const tenants = group(members, ({ host }) => host);
  const tagOf = ({ name, host }: MemberState): string =>
    [settings?.[name]?.label, tenants.get(host)?.length !== 1 && host].filter(Boolean).join(' · ');
  const style = {
    '--card-width': `${layout.card.width}px`,
    '--card-height': `${layout.card.height}px`,
  } as CSSProperties;

  return (
    <div
      ref={floor}
      className="stage"
      role="group"
      aria-label={text.stage}
      data-density={layout.density}
      style={style}
      {...handlers}
    >
      {size.width > 0 && (
        <>
          <Links cards={cards} cuts={observer ? [] : cuts} layout={layout} />
          {pendingCut && cutOff.length > 0 && (
            <svg className="stage-layer" aria-hidden="true">
              <Fence cut={{ from: cutOff, to: rest, isOneWay: pendingCut.isOneWay }} layout={layout} />
            </svg>
          )}
          {cards.map((card, index) => (
            <NodeCard
              key={card.name}
              card={card}
              centre={layout.centres.get(card.name) as Point}
              density={layout.density}
              isSelected={card.name === selected}
              tag={tagOf(members[index])}
              onSelect={select}
            />
          ))}
          <FlightLayer layout={layout} size={size} drawnRef={drawnRef} />
          {isCluster && <Bounce layout={layout} size={size} />}
        </>
      )}
      {pendingCut && <CutLine from={pendingCut.from} to={pendingCut.to} />}
      {pendingCut && <ReleaseHint cut={pendingCut} />}
      {!pendingCut && members.length > 1 && !isHintCovered && <p className="stage-hint">{text.dragHint}</p>}
      {observer && (
        <p className="stage-banner">
          <span>
            <Named>{text.seenBy(observer.name)}</Named>
          </span>
          <button className="button" onClick={() => store.setState({ seenBy: undefined })}>
            {text.showTruth}
          </button>
        </p>
      )}
    </div>
  );
}

function ReleaseHint({ cut: { sides, isOneWay } }: { cut: PendingCut }): ReactElement {
  const text = useText(STAGE_TEXT);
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
