import { greatest } from 'd3';
import { type ReactElement, useLayoutEffect, useRef } from 'react';
import type { MemberState } from '../../lab/history/member-state.ts';
import { freshContext } from '../common/canvas.ts';
import { type Size, useSize } from '../common/use-size.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { type Palette, usePalette } from '../theme/palette.ts';
import { OPINIONS_TEXT } from './opinions-text.ts';

const NARROWEST_LABELS_PX = 30;
/** However many nodes there are, an opinion is at least this wide. */
const NARROWEST_MARK_PX = 4;

export function OpinionGrid(): ReactElement {
  const text = useText(OPINIONS_TEXT);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const palette = usePalette(canvas);
  const members = useFrame((frame) => frame.members);
  const names = useFrame((frame) => frame.names);
  useLayoutEffect(() => {
    const nodes = members.filter(({ role }) => role !== 'client' && role !== 'spare');
    if (canvas.current && palette) drawGrid(freshContext(canvas.current, size), size, nodes, names, palette);
  }, [size, palette, members, names]);
  return (
    <section className="opinions-part">
      <h2>{text.grid}</h2>
      <div className="opinions-chart">
        <canvas ref={canvas} role="img" aria-label={text.gridAxes} />
      </div>
      <ul className="opinions-legend">
        {Object.entries(text.legend).map(([key, label]) => (
          <li key={key} data-key={key}>
            {label}
          </li>
        ))}
      </ul>
    </section>
  );
}

function drawGrid(
  context: CanvasRenderingContext2D,
  size: Size,
  nodes: readonly MemberState[],
  names: Record<string, string>,
  palette: Palette,
): void {
  context.font = `600 12px ${palette.font}`;
  const longest = greatest(nodes, ({ name }) => name.length)?.name ?? '';
  const labelsPx = Math.max(NARROWEST_LABELS_PX, context.measureText(longest).width + 6);
  const cellPx = (Math.min(size.width, size.height + 12) - labelsPx) / nodes.length;
  const [left, top] = [labelsPx, 18 + Math.max(0, (size.height - 18 - cellPx * nodes.length) / 2)];
  const gapPx = cellPx > 14 ? 2 : cellPx > 5 ? 1 : 0;
  const columns = new Map(nodes.map(({ name }, index) => [name, index]));
  const fillCell = (row: number, column: number, colour: string, mark = ''): void => {
    const [x, y] = [left + column * cellPx, top + row * cellPx];
    context.fillStyle = colour;
    context.fillRect(x, y, Math.max(NARROWEST_MARK_PX, cellPx - gapPx), Math.max(1, cellPx - gapPx));
    context.fillStyle = palette.surface;
    if (cellPx >= 18) context.fillText(mark, x + (cellPx - gapPx) / 2, y + cellPx / 2);
  };
  context.font = `600 ${cellPx > 28 ? 14 : 12}px ${palette.font}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  const doubted = new Set<number>();
  nodes.forEach(({ cluster, status }, row) => {
    const y = top + row * cellPx;
    context.fillStyle = status === 'up' ? palette.line : palette['line-strong'];
    if (status !== 'up')
      return context.fillRect(left, y + (cellPx - gapPx) / 2 - 1, nodes.length * cellPx - gapPx, 2);
    if (gapPx === 0) context.fillRect(left, y, nodes.length * cellPx, cellPx + 0.5);
    else
      for (let column = 0; column < nodes.length; column++)
        if (column !== row) fillCell(row, column, palette.line);
    for (const { id, opinion } of cluster?.suspects ?? []) {
      const column = columns.get(names[id]);
      if (column === undefined) continue;
      doubted.add(column);
      fillCell(
        row,
        column,
        opinion === 'fail' ? palette.fault : palette['suspicion-mark'],
        opinion === 'fail' ? '×' : '?',
      );
    }
  });

  const takenColumns: number[] = [];
  for (const column of [...doubted, ...columns.values()]) {
    if (
      takenColumns.some(
        (other) =>
          Math.abs(other - column) * cellPx < (nodes.length > 18 ? labelsPx + 2 : 26) || other === column,
      )
    )
      continue;
    takenColumns.push(column);
    context.fillStyle = doubted.has(column) ? palette.fault : palette.muted;
    context.fillText(nodes[column].name, left + (column + 0.5) * cellPx, top - 10);
  }
  context.textAlign = 'right';
  context.fillStyle = palette.muted;
  for (let row = 0; row < nodes.length; row += Math.ceil(15 / cellPx))
    context.fillText(nodes[row].name, left - 4, top + (row + 0.5) * cellPx);
}
