import type { ReactElement } from 'react';
import { imbalanceOf, keyCountsOf, nameIn, nameOfNode } from '../../sharding/placement.ts';
import type { SchemeName } from '../../sharding/schemes.ts';
import { firstFew, formatShare } from '../common/format.ts';
import { BigFigure } from '../picture/big-figure.tsx';
import { useText } from '../text/text.ts';
import { hasNamedKeys, type Scene } from './scene.ts';
import { SHARDING_TEXT } from './text.ts';

/** The same measure for every scheme, the keys that change node, and then what becomes of them. */
export function Cost({ name, scene }: { name: SchemeName; scene: Scene }): ReactElement {
  const { figures } = useText(SHARDING_TEXT);
  const { lastChange, keyCount } = scene.comparison;
  const { placement, movedCount, unservedCount, missCount, fallenIds } = scene.stage;
  const shareOf = (count: number): string =>
    hasNamedKeys(scene) ? figures.outOf(count, keyCount) : formatShare(count / keyCount);
  if (!lastChange)
    return (
      <BigFigure
        value={shareOf(Math.max(...keyCountsOf(placement).values()))}
        note={figures.balance(imbalanceOf(placement).toFixed(2))}
      >
        {figures.onFullest}
      </BigFigure>
    );
  const fell = fallenIds.length > 0 && figures.fell(firstFew(fallenIds.map(nameOfNode)).join(', '));
  // Few keys change node when no node is left to take them, and that must not pass for a good result.
  if (unservedCount > 0)
    return (
      <BigFigure value={shareOf(unservedCount)} tone="fault" note={fell}>
        {figures.unserved(hasNamedKeys(scene))}
      </BigFigure>
    );
  const tell = (): [verdict: string, reason: string] => {
    if (missCount > 0) return [figures.allMiss, fell || figures.looksElsewhere];
    if (movedCount === 0)
      return ['', fell || (lastChange.kind === 'move' && name !== 'ring' ? figures.noRing : '')];
    const isPromotion = lastChange.kind === 'kill';
    return [
      figures.noneMiss,
      isPromotion ? figures.promoted(nameIn(placement, lastChange.id)) : figures.handedOver,
    ];
  };
  const [verdict, reason] = tell();
  return (
    <BigFigure
      value={shareOf(movedCount)}
      note={
        <>
          <strong data-tone={missCount > 0 ? 'fault' : 'recovery'}>{verdict}</strong> {reason}
        </>
      }
    >
      {figures.changeNode(hasNamedKeys(scene))}
    </BigFigure>
  );
}
