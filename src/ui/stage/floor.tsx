import { type ReactElement, type ReactNode, type RefObject, useRef, useState } from 'react';
import { createStore, useStore } from 'zustand';
import { ENGINE_TITLES } from '../../shared/engines.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import { useStageInput } from '../build/use-stage-input.tsx';
import { Named } from '../common/named.tsx';
import type { Size } from '../common/use-size.ts';
import { Bounce } from '../console/bounce.tsx';
import { useController, useFrame, useLab, useNow, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { commonEngineOf } from './engines.ts';
import { beliefsOf, believedCards } from './beliefs.ts';
import { type Card, cardsOf } from './cards.ts';
import type { DrawnFlight } from './draw-flights.ts';
import { type Arriving, FlightLayer } from './flight-layer.tsx';
import { Hosts } from './hosts.tsx';
import type { Layout, Place } from './layout.ts';
import { Links } from './links.tsx';
import { MigrationArrows } from './migration-arrows.tsx';
import { NodeCard } from './node-card.tsx';
import { STAGE_TEXT } from './text.ts';
import { TROUBLE_TEXT } from './trouble-text.ts';
import { useBallots } from './use-ballots.ts';
import { platformOf, sharedHostsOf } from './use-occupants.ts';
import { Zones } from './zones.tsx';
import './stage.css';
import './node-card.css';

/** `detailed` has every figure, line and message. `votes` has tallies of its own, so the cards carry none. */
export type Manner = 'detailed' | 'calm' | 'votes';

interface FloorProps {
  ref: RefObject<HTMLDivElement | null>;
  size: Size;
  layout: Layout;
  manner: Manner;
  /** What stands on the floor beside the cards. */
  children: ReactNode;
}

function useCards(members: MemberState[], observer: MemberState | undefined, arriving: Arriving): Card[] {
  const names = useFrame((frame) => frame.names);
  const scene = {
    members,
    cuts: useFrame((frame) => frame.cuts),
    names,
    arriving,
    nowMs: useNow(100),
    text: useText(STAGE_TEXT),
    troubleText: useText(TROUBLE_TEXT),
    watched: useProbe('watchedKey', {}) || undefined,
    ballots: useBallots(),
    lostCount: useFrame((frame) => frame.lostWrites),
  };
  const table = useProbe('nodeTable', observer?.cluster && { node: observer.name });
  const cards = cardsOf(scene);
  return observer ? believedCards(cards, observer.name, beliefsOf(observer, names, table), scene) : cards;
}

/** The nodes where a layout puts them, with their links and the messages in flight. */
export function Floor({ ref, size, layout, manner, children }: FloorProps): ReactElement {
  const text = useText(STAGE_TEXT);
  const { store } = useController();
  const drawnRef = useRef<DrawnFlight[]>([]);
  const [arrivals] = useState(() => createStore<Arriving>(() => ({})));
  const members = useFrame((frame) => frame.members);
  const cuts = useFrame((frame) => frame.cuts);
  const { mode, nodes: settings } = useFrame((frame) => frame.scenario.topology);
  const observer = useLab(({ seenBy, frame }) => frame?.members.find(({ name }) => name === seenBy));
  const cards = useCards(members, observer, useStore(arrivals));
  const input = useStageInput(layout, drawnRef);
  const hosts = sharedHostsOf(members);
  const isMixture = commonEngineOf(members) === undefined;
  const engineTitleOf = ({ engine }: MemberState): string =>
    isMixture && engine ? ENGINE_TITLES[engine] : '';
  const tagOf = (member: MemberState): string =>
    [hosts.has(member.host) && text.host(member.host), settings?.[member.name]?.label, platformOf(member)]
      .filter(Boolean)
      .join(' · ');

  return (
    <div
      ref={ref}
      className="stage"
      role="group"
      aria-label={text.stage}
      data-density={layout.density}
      data-manner={manner}
      {...input.floorProps}
    >
      {size.width > 0 && (
        <>
          {layout.zones && <Zones boxes={layout.zones} em={layout.em} members={observer ? [] : members} />}
          <Hosts hosts={hosts} layout={layout} />
          <Links
            cards={cards}
            cuts={observer ? [] : cuts}
            layout={layout}
            manner={manner}
            width={size.width}
          />
          {children}
          <div className="stage-nodes" role="listbox" aria-label={text.stage} {...input.listProps}>
            {cards.map((card, index) => (
              <NodeCard
                key={card.name}
                id={input.idPrefix + card.name}
                card={card}
                place={layout.places.get(card.name) as Place}
                manner={manner}
                em={layout.em}
                isSelected={input.chosen.has(card.name)}
                tag={tagOf(members[index])}
                engine={engineTitleOf(members[index])}
              />
            ))}
          </div>
          {mode === 'cluster' && !observer && <MigrationArrows layout={layout} />}
          <FlightLayer layout={layout} size={size} manner={manner} drawnRef={drawnRef} arrivals={arrivals} />
          {mode === 'cluster' && <Bounce layout={layout} size={size} />}
        </>
      )}
      {input.overlay}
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
