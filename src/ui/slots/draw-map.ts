import { rgb, type RGBColor } from 'd3';
import { SLOT_COUNT } from '../../sharding/slots.ts';
import type { Migration } from '../../lab/account/migrations.ts';
import type { MemberState } from '../../lab/history/member-state.ts';
import type { SlotsAnswer } from '../../lab/probes/slots.ts';
import { type Palette, canvasShardColour } from '../theme/palette.ts';

const SIDE = 128;

export interface MapScene extends Pick<SlotsAnswer, 'served' | 'openSlots'> {
  sidePx: number;
  palette: Palette;
  members: ReadonlyMap<string, MemberState>;
  rates: Float32Array;
  hotSlot: number | undefined;
  markedSlot: number;
  migrations: readonly Migration[];
}

const STRIPE_PX = 11;
const IDLE_STRENGTH = 0.24;
/** A slot with this many requests a second has its full colour. */
const FULL_RATE = 6;
/** A master's name is written on a range of at least this many rows. */
const LABELLED_ROWS = 7;

export function drawMap(context: CanvasRenderingContext2D, scene: MapScene): void {
  const { sidePx, palette, served, hotSlot, markedSlot, openSlots } = scene;
  const cellPx = sidePx / SIDE;
  const centreOf = (slot: number): [number, number] => [
    ((slot % SIDE) + 0.5) * cellPx,
    (Math.floor(slot / SIDE) + 0.5) * cellPx,
  ];
  context.imageSmoothingEnabled = false;
  context.drawImage(pixelsOf(scene), 0, 0, sidePx, sidePx);

  for (const migration of scene.migrations) drawMigration(context, migration, scene);

  context.font = `700 16px ${palette.font}`;
  context.textBaseline = 'middle';
  context.lineJoin = 'round';
  for (const { first, last, owner: name } of served) {
    if (last - first < LABELLED_ROWS * SIDE) continue;
    const [, y] = centreOf(Math.floor((first + last) / 2));
    Object.assign(context, { lineWidth: 5, strokeStyle: palette.surface, fillStyle: palette.ink });
    context.strokeText(name, 8, y);
    context.fillText(name, 8, y);
  }
  for (const { slot } of openSlots) hatch(context, centreOf(slot), palette);
  if (hotSlot !== undefined) glow(context, centreOf(hotSlot), palette);
  const [x, y] = centreOf(markedSlot);
  for (const [lineWidth, strokeStyle] of [
    [5, palette.surface],
    [2, palette.ink],
  ] as const) {
    Object.assign(context, { lineWidth, strokeStyle }).strokeRect(x - 6, y - 6, 12, 12);
  }
}

/** Outlines the slots, and stripes in the target's colour those of which it has a hidden copy. */
function drawMigration(context: CanvasRenderingContext2D, migration: Migration, scene: MapScene): void {
  const { sidePx, palette } = scene;
  const { slots, phase, loadedSlot, target } = migration;
  const shapeOf = (ranges: Migration['slots']): Path2D => {
    const path = new Path2D();
    for (const range of ranges) path.addPath(outlineOf(range), new DOMMatrix().scale(sidePx / SIDE));
    return path;
  };
  if (phase !== 'done' && phase !== 'failed' && phase !== 'taken') {
    context.save();
    context.clip(
      shapeOf(
        slots.flatMap(([first, last]) =>
          first > loadedSlot ? [] : [[first, Math.min(last, loadedSlot)] as const],
        ),
      ),
    );
    context.beginPath();
    for (let x = 0; x < 2 * sidePx; x += STRIPE_PX) {
      context.moveTo(x, 0);
      context.lineTo(x - sidePx, sidePx);
    }
    const strokeStyle = colourOfNode(target, scene);
    Object.assign(context, { lineWidth: STRIPE_PX / 3, strokeStyle }).stroke();
    context.restore();
  }
  const strokeStyle = phase === 'failed' ? palette.fault : phase === 'done' ? palette.recovery : palette.vote;
  Object.assign(context, { lineWidth: 2.5, strokeStyle }).stroke(shapeOf(slots));
}

/** In cells. A range runs on from row to row, like selected text. */
function outlineOf([first, last]: Migration['slots'][number]): Path2D {
  const [left, top, right, bottom] = [
    first % SIDE,
    Math.floor(first / SIDE),
    (last % SIDE) + 1,
    Math.floor(last / SIDE),
  ];
  if (top === bottom) return new Path2D(`M${left} ${top}H${right}v1H${left}Z`);
  return new Path2D(`M${left} ${top}H${SIDE}V${bottom}H${right}v1H0V${top + 1}H${left}Z`);
}

function colourOfNode(name: string, { members, palette }: MapScene): string {
  return canvasShardColour(palette, members.get(name)?.shard ?? 0);
}

/** One pixel for each slot. */
function pixelsOf(scene: MapScene): OffscreenCanvas {
  const { served, palette, rates } = scene;
  const colours = new Array<RGBColor | undefined>(SLOT_COUNT);
  for (const { first, last, owner } of served) colours.fill(rgb(colourOfNode(owner, scene)), first, last + 1);
  const fault = rgb(palette.fault);
  const image = new ImageData(SIDE, SIDE);
  for (let slot = 0; slot < SLOT_COUNT; slot++) {
    const isUnserved = !colours[slot];
    const { r, g, b } = colours[slot] ?? fault;
    const heat = Math.min(1, Math.sqrt(rates[slot] / FULL_RATE));
    const isStripe = (slot + Math.floor(slot / SIDE)) % 8 < 2;
    const strength = isUnserved ? (isStripe ? 0.6 : 0.08) : IDLE_STRENGTH + (1 - IDLE_STRENGTH) * heat;
    image.data[slot * 4] = r;
    image.data[slot * 4 + 1] = g;
    image.data[slot * 4 + 2] = b;
    image.data[slot * 4 + 3] = strength * 255;
  }
  const canvas = new OffscreenCanvas(SIDE, SIDE);
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

function hatch(context: CanvasRenderingContext2D, [x, y]: [number, number], palette: Palette): void {
  context.fillStyle = palette.surface;
  context.fillRect(x - 7, y - 7, 14, 14);
  context.beginPath();
  for (const offset of [-6, 0, 6]) {
    context.moveTo(x + Math.max(-7, offset - 7), y + Math.min(7, offset + 7));
    context.lineTo(x + Math.min(7, offset + 7), y + Math.max(-7, offset - 7));
  }
  Object.assign(context, { lineWidth: 2, strokeStyle: palette.vote }).stroke();
  context.strokeRect(x - 7, y - 7, 14, 14);
}

function glow(context: CanvasRenderingContext2D, [x, y]: [number, number], palette: Palette): void {
  const fade = context.createRadialGradient(x, y, 2, x, y, 34);
  fade.addColorStop(0, palette.fault);
  fade.addColorStop(0.22, palette['suspicion-mark']);
  fade.addColorStop(1, rgb(palette['suspicion-mark']).copy({ opacity: 0 }).formatRgb());
  context.fillStyle = fade;
  context.fillRect(x - 34, y - 34, 68, 68);
}
