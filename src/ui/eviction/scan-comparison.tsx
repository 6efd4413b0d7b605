import { type ReactElement, useRef } from 'react';
import type { ScanPlot } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { formatShare } from '../common/format.ts';
import { BigFigure } from '../picture/big-figure.tsx';
import { Legend } from '../picture/legend.tsx';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { useText } from '../text/text.ts';
import { heatScale } from './heat.ts';
import { gridIn, lettersIn, shortened } from './layout.ts';
import { FADING, SCANNED, STRUCK } from './legend.tsx';
import { Squares } from './squares.tsx';
import { detailOf, EVICTION_TEXT } from './text.ts';
import { roundedHeat, Tile } from './tile.tsx';
import { SCAN_POLICIES } from './use-policy-variants.ts';
import { type ScanSeen, useScans } from './use-scene.ts';

/** A larger shelf has no room to name the key that each page pushed out. */
const MOST_WITH_DISPLACED = 60;

/** The same scan and the same visitors under LRU and under LFU, each a run of its own. */
export function ScanComparison({ node }: { node: string }): ReactElement {
  const text = useText(EVICTION_TEXT);
  const { scans, winner } = useScans(node);
  return (
    <div className="eviction eviction-scan">
      <p className="eviction-scan-is">{text.scanIs}</p>
      {SCAN_POLICIES.map((policy, index) => (
        <section key={policy} aria-label={policy}>
          <p className="eviction-heading">
            <b>{text.scanPolicies[policy].name}</b> <span>{text.scanPolicies[policy].rule}</span>
          </p>
          <ScannedShelf seen={scans[index]} />
          <Score plot={scans[index]?.plot} tone={winner && (winner === policy ? 'recovery' : 'fault')} />
        </section>
      ))}
      <Legend
        entries={[
          { mark: FADING, colour: 'var(--shard-0)', label: text.legend.wanted },
          { ...SCANNED, label: text.legend.scanned },
          { mark: STRUCK, colour: 'var(--fault)', label: text.legend.displaced },
        ].slice(0, (scans[0]?.contents.shelf.placeCount ?? 0) > MOST_WITH_DISPLACED ? 2 : 3)}
      />
    </div>
  );
}

function Score({
  plot,
  tone,
}: {
  plot: ScanPlot | undefined;
  tone: 'recovery' | 'fault' | undefined;
}): ReactElement {
  const text = useText(EVICTION_TEXT);
  const { count = 0, hitCount = 0 } = plot?.reads ?? {};
  return (
    <BigFigure
      value={formatShare(hitCount / count)}
      tone={tone}
      note={plot ? text.scanScore(count - hitCount, count, plot.scannedCount, plot.shelvedCount) : '\u00a0'}
    >
      {text.visitorsHit}
    </BigFigure>
  );
}

function ScannedShelf({ seen }: { seen: ScanSeen | undefined }): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  const { width, height, em } = usePictureBox(root);
  return (
    <div className="eviction-shelf" ref={root}>
      {seen && em > 0 && height > 0 && <Keys {...seen} {...{ width, height, em }} />}
    </div>
  );
}

interface KeysProps {
  plot: ScanPlot;
  contents: Contents;
  width: number;
  height: number;
  em: number;
}

function Keys({ plot, contents: { shelf, census }, width, height, em }: KeysProps): ReactElement {
  const text = useText(EVICTION_TEXT);
  const grid = gridIn({ x: 0, y: 0, width, height }, shelf.placeCount, em);
  const heatOf = heatScale(shelf, census.measure);
  if (grid.lines === 0) return <Squares shelf={shelf} grid={grid} heatOf={heatOf} />;
  const letters = lettersIn(grid.rectOf(0).width, em);
  return (
    <div>
      {shelf.keys.map((key, place) => {
        const [amount, state, displaced] = [shelf.amounts[place], shelf.states[place], plot.displaced[place]];
        const hasSecondLine = grid.lines > 1;
        return (
          key !== undefined && (
            <Tile
              key={place}
              {...grid.rectOf(place)}
              name={shortened(key, letters)}
              detail={
                hasSecondLine && state !== 'scanned' ? detailOf(text, census, amount, state) : undefined
              }
              displaced={hasSecondLine && displaced ? shortened(displaced, letters) : undefined}
              heat={roundedHeat(heatOf(amount))}
              state={state === 'justRead' ? 'plain' : state}
            />
          )
        );
      })}
    </div>
  );
}
