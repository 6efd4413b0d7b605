import { type ReactElement, type RefObject, useMemo, useRef } from 'react';
import type { MemberState } from '../../lab/history/member-state.ts';
import { useHasDetails } from '../app/details-switch.tsx';
import { firstFew } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { Popup } from '../common/popup.tsx';
import { type Size, useSize } from '../common/use-size.ts';
import type { Layout } from '../stage/layout.ts';
import { useController } from '../state/hooks.ts';
import { isServer } from '../state/members.ts';
import { join } from './additions.ts';
import type { Allowance } from './allowance.ts';
import { cutOff, putOnOneHost, remove, separate } from './groupings.ts';
import { isCluster, isPossible, type Move, type Site } from './move.ts';
import { MoveItem } from './move-item.tsx';
import { kindOf, pair, promote } from './pairings.ts';
import { placeNear } from './placement.ts';
import type { Selection } from './use-selection.ts';

interface SelectionBarProps {
  site: Site;
  selection: Selection;
  allowance: Allowance;
  layout: Layout;
  listRef: RefObject<HTMLElement | null>;
  onChoose: (move: Move) => void;
}

/** What can be done with the selected members. Each control names its key in `data-key`, and the list of cards presses it. */
export function SelectionBar(props: SelectionBarProps): ReactElement {
  const { site, selection, allowance, layout, listRef, onChoose } = props;
  const { members, text } = site;
  const { store } = useController();
  const hasDetails = useHasDetails();
  const ref = useRef<HTMLDivElement>(null);
  const place = useBarPlace(selection.chosen, useSize(ref), useSize(listRef), layout);
  const chosen = members.filter(({ name }) => selection.chosen.includes(name));
  const only = chosen.length === 1 ? chosen[0] : undefined;
  const names = firstFew(selection.chosen).join(', ');
  const hasOthers = chosen.length < members.length;
  const { builds, cuts, opensDetails } = allowance;
  const button = (label: string, key: string, move: Move | undefined | false): ReactElement | undefined =>
    move ? (
      <button
        className="button quiet"
        data-key={key}
        data-harmful={move.isHarmful}
        aria-label={`${label} (${names})`}
        title={move.sentence}
        onClick={() => onChoose(move)}
      >
        {key === 'x' && <Icon name="cut" />}
        {label}
        <Key name={key} />
      </button>
    ) : undefined;
  return (
    <div
      ref={ref}
      className="build-control build-bar panel"
      role="group"
      aria-label={text.bar}
      data-by-keys={selection.isByKeys}
      style={place}
    >
      {button(text.cutOff, 'x', cuts && hasOthers && cutOff(site, selection.chosen, false))}
      {button(text.oneWay, 'X', cuts && hasOthers && cutOff(site, selection.chosen, true))}
      {builds && only && hasOthers && (
        <span data-key="f">
          <Popup
            className="button quiet"
            label={
              <>
                {text.pairWith[kindOf(only)]}
                <Key name="f" />
              </>
            }
          >
            {(close) => <Partners site={site} moved={only} onChoose={(move) => (close(), onChoose(move))} />}
          </Popup>
        </span>
      )}
      {button(
        text.oneHost,
        'g',
        builds && chosen.some(({ host }) => host !== chosen[0].host) && putOnOneHost(site, chosen),
      )}
      {button(text.separate, 'u', builds && separate(site, chosen))}
      {button(text.remove, 'Delete', builds && hasOthers && remove(site, chosen))}
      {hasOthers && (
        <button
          className="button quiet"
          aria-pressed={selection.isAdding}
          title={text.selectMoreHint}
          onClick={() => selection.setAdding(!selection.isAdding)}
        >
          <Icon name="plus" />
          {text.selectMore}
        </button>
      )}
      {opensDetails && only && !hasDetails && (
        <button
          className="button quiet"
          data-key="Enter"
          onClick={() => (selection.close(), store.setState({ hasDetails: true, pane: 'log' }))}
        >
          {text.about(only.name)}
          <Key name="Enter" />
        </button>
      )}
    </div>
  );
}

/** It is shown while the keyboard is in use. */
function Key({ name }: { name: string }): ReactElement {
  return (
    <kbd aria-hidden="true">{name === 'X' ? 'Shift X' : name.length > 1 ? name : name.toUpperCase()}</kbd>
  );
}

function useBarPlace(chosen: readonly string[], bar: Size, stage: Size, layout: Layout): React.CSSProperties {
  const names = chosen.join(' ');
  return useMemo(() => {
    const { x, y } = placeNear(names.split(' '), bar, stage, layout);
    return { translate: `${Math.round(x - bar.width / 2)}px ${Math.round(y - bar.height / 2)}px` };
  }, [names, bar, stage, layout]);
}

/** Everything that the member could be dropped on, with the possible ones first. */
function Partners({
  site,
  moved,
  onChoose,
}: Pick<SelectionBarProps, 'site' | 'onChoose'> & { moved: MemberState }): ReactElement {
  const { members, text } = site;
  const sentinel = moved.role === 'client' && members.find(({ role }) => role === 'sentinel');
  const isPartner = (member: MemberState): boolean =>
    member !== moved && isServer(member) && (!isCluster(site) || member.role === 'master');
  const alone =
    isCluster(site) && moved.role === 'spare'
      ? join(site, moved.name, undefined, text.newClusterMaster)
      : promote(site, moved);
  const items = [
    ...(sentinel ? [{ label: text.theSentinels, move: pair(site, moved, sentinel) }] : []),
    ...members.filter(isPartner).map((target) => ({ label: target.name, move: pair(site, moved, target) })),
    ...(alone ? [{ label: text.nobody, move: alone }] : []),
  ].toSorted((a, b) => Number(isPossible(b.move)) - Number(isPossible(a.move)));
  return (
    <div className="build-menu">
      {items.map((item, index) => (
        <MoveItem key={item.label} {...item} isFirst={index === 0} onChoose={onChoose} />
      ))}
      {items.length === 0 && <p>{text.noOtherServer}</p>}
    </div>
  );
}
