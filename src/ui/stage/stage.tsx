import { group } from 'd3';
import { type CSSProperties, type ReactElement, useMemo, useRef } from 'react';
import type { MemberState } from '../../lab/history/member-state.ts';
import { useHands } from '../build/use-hands.tsx';
import { Named } from '../common/named.tsx';
import { useSize } from '../common/use-size.ts';
import { Bounce } from '../console/bounce.tsx';
import { useController, useFrame, useLab, useNow, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { beliefsOf, believedCards } from './beliefs.ts';
import { type Card, cardsOf } from './cards.ts';
import type { DrawnFlight } from './draw-flights.ts';
import { FlightLayer } from './flight-layer.tsx';
import { layOut, type Point, type Occupant } from './layout.ts';
import { Links } from './links.tsx';
import { NodeCard } from './node-card.tsx';
import { STAGE_TEXT } from './text.ts';
import './stage.css';
import './node-card.css';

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
  const observer = useLab(({ seenBy, frame }) => frame?.members.find(({ name }) => name === seenBy));
  const occupants = useMemo(() => JSON.stringify(members.map(occupantOf)), [members]);
  const layout = useMemo(
    () => layOut(JSON.parse(occupants) as Occupant[], isCluster, size),
    [occupants, isCluster, size],
  );
  const cards = useCards(members, observer);
  const hands = useHands(layout, drawnRef);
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
      {...hands.floorProps}
    >
      {size.width > 0 && (
        <>
          <Links cards={cards} cuts={observer ? [] : cuts} layout={layout} />
          <div className="stage-nodes" role="listbox" aria-label={text.stage} {...hands.listProps}>
            {cards.map((card, index) => (
              <NodeCard
                key={card.name}
                id={hands.idPrefix + card.name}
                card={card}
                centre={layout.centres.get(card.name) as Point}
                density={layout.density}
                isSelected={hands.chosen.has(card.name)}
                tag={tagOf(members[index])}
              />
            ))}
          </div>
          <FlightLayer layout={layout} size={size} drawnRef={drawnRef} />
          {isCluster && <Bounce layout={layout} size={size} />}
        </>
      )}
      {hands.overlay}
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
