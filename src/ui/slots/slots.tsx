import { type ReactElement, useLayoutEffect, useMemo, useRef, useState } from 'react';
import { SLOT_COUNT } from '../../sharding/slots.ts';
import { freshContext } from '../common/canvas.ts';
import { formatCount, formatRate, formatShare } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { TableHead } from '../common/table-head.tsx';
import { useSize } from '../common/use-size.ts';
import { useFrame, useProbe } from '../state/hooks.ts';
import { colourOf, huesOf } from '../state/hues.ts';
import { useText } from '../text/text.ts';
import { usePalette } from '../theme/palette.ts';
import { drawMap } from './draw-map.ts';
import { type Ownership, ownershipOf, UNSERVED } from './ownership.ts';
import { SLOTS_TEXT } from './text.ts';
import './slots.css';

const HOT_SHARE = 0.3;
const HOT_RATE = 50;
const FEWEST_ROWS = 5;
const ROW_PX = 35;
/** What the key, the table's heading and the remark take of the map's height. */
const RESERVED_PX = 260;

/** The live cluster's slots: who owns each, how busy it is, and where any key falls. */
export default function Slots(): ReactElement {
  const text = useText(SLOTS_TEXT);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const palette = usePalette(canvas);
  const members = useFrame((frame) => frame.members);
  const names = useFrame((frame) => frame.names);
  const [key, setKey] = useState('{user:42}:cart');
  const { rates, busiest, total = 0, marked } = useProbe('slots', { key }) ?? {};
  const ownership = useMemo(() => ownershipOf(members, names), [members, names]);
  const hot = busiest && busiest.rate > Math.max(HOT_RATE, total * HOT_SHARE) ? busiest : undefined;
  const [hotSlot, markedSlot] = [hot?.slot, marked?.slot ?? 0];
  useLayoutEffect(() => {
    if (!canvas.current || !palette || !rates || size.width === 0) return;
    drawMap(freshContext(canvas.current, size), {
      ...ownership,
      sidePx: size.width,
      palette,
      hues: huesOf(members),
      rates,
      hotSlot,
      markedSlot,
    });
  }, [ownership, size, palette, members, rates, hotSlot, markedSlot]);

  const ownerOf = (slot: number): string => ownership.masters[ownership.owners[slot]]?.name ?? text.nobody;
  const unservedCount = ownership.owners.filter((owner) => owner === UNSERVED).length;
  const remarks = [
    hot && text.hot(hot.key.slice(0, 40), formatShare(hot.rate / total), hot.slot, ownerOf(hot.slot)),
    unservedCount > 0 && text.unserved(formatCount(unservedCount)),
    ...ownership.migrations.slice(0, 1).map(({ slot, from, to }) => text.migrating(slot, from, to)),
  ].filter(Boolean);
  return (
    <div className="slots" tabIndex={0}>
      <canvas ref={canvas} role="img" aria-label={text.map} />
      <div className="slots-side">
        <label className="slots-key">
          <b>{text.key}</b>
          <input
            className="field"
            value={key}
            maxLength={200}
            spellCheck={false}
            onChange={({ target }) => setKey(target.value)}
          />
        </label>
        <dl className="slots-steps">
          <div>
            <dt>{text.hashed}</dt>
            <dd>{marked?.hashed}</dd>
          </div>
          <div>
            <dt>CRC16</dt>
            <dd>{marked?.crc}</dd>
          </div>
          <div>
            <dt>
              {text.slot} (mod {SLOT_COUNT})
            </dt>
            <dd>{markedSlot}</dd>
          </div>
          <div>
            <dt>{text.owner}</dt>
            <dd>
              <Named>{ownerOf(markedSlot)}</Named>
            </dd>
          </div>
        </dl>
        <Balance
          ownership={ownership}
          mostRows={Math.max(FEWEST_ROWS, Math.floor((size.height - RESERVED_PX) / ROW_PX))}
        />
        <p className="slots-remark" data-tone={remarks.length > 0 ? 'suspicion' : 'plain'}>
          <Named>{remarks.join(' ') || text.even}</Named>
        </p>
      </div>
    </div>
  );
}

function Balance({
  ownership: { masters, owners },
  mostRows,
}: {
  ownership: Ownership;
  mostRows: number;
}): ReactElement {
  const text = useText(SLOTS_TEXT);
  const members = useFrame((frame) => frame.members);
  const busiest = masters.toSorted((a, b) => b.rates.ok - a.rates.ok).slice(0, mostRows);
  return (
    <table className="slots-balance">
      <TableHead columns={text.columns} />
      <tbody>
        {masters.map(
          (master, index) =>
            busiest.includes(master) && (
              <tr key={master.name}>
                <td>
                  <Named>{master.name}</Named>
                </td>
                <td>{formatCount(owners.filter((owner) => owner === index).length)}</td>
                <td>{formatCount(master.server?.keyCount ?? 0)}</td>
                <td>{formatRate(master.rates.ok)}</td>
                <td>
                  <span className="slots-load">
                    <span
                      style={{
                        background: colourOf(master, members),
                        scale: `${master.server?.busyShare} 1`,
                      }}
                    />
                  </span>
                  <span>{formatShare(master.server?.busyShare ?? 0)}</span>
                </td>
              </tr>
            ),
        )}
        {masters.length > mostRows && (
          <tr>
            <td colSpan={5} className="muted">
              {text.more(masters.length - mostRows)}
            </td>
          </tr>
        )}
      </tbody>
    </table>
  );
}
