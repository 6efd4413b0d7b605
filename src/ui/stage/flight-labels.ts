import type { MessageKind } from '../../lab/history/message-kinds.ts';
import type { MessageMark } from '../../lab/history/messages.ts';
import type { Size } from '../common/use-size.ts';
import type { DrawnFlight } from './draw-flights.ts';
import type { Manner } from './floor.tsx';
import { pointOn } from './geometry.ts';
import type { Box, Point } from './layout.ts';
import type { StageText } from './text.ts';
import { clipped } from './value-line.tsx';

interface LabelScene {
  kinds: Record<MessageKind, string>;
  text: StageText;
  size: Size;
  manner: Manner;
  isPaused: boolean;
}

const MOST_LABELS = 8;
const LONGEST_LABEL = 22;
const WORDS =
  '.node-body, .node-status, .node-tag, .node-tally, .token:not([data-empty]), p, li, text, button';
/** Where else a paused label may stand: along its route, and then beside it, in its own widths and heights. */
const SHIFTS_ALONG = [0, 0.08, -0.08, 0.16, -0.16, 0.28, -0.28, 0.42, -0.42];
const SHIFTS_ASIDE = [
  [0, 0],
  [0, -0.8],
  [0, 0.8],
  [0.6, 0],
  [-0.6, 0],
  [0, -1.6],
];

/** It tells part of the story, where the rest are heartbeats and the crowd's requests. */
export function isLabelled({ weight, write, isRepeat }: MessageMark): boolean {
  return write !== undefined || ((weight === 'notable' || weight === 'decisive') && !isRepeat);
}

function isBallot({ kind, isRefusal }: MessageMark): boolean {
  return (kind === 'vote' && !isRefusal) || kind === 'saysDown';
}

function boxIn(layer: Element, element: Element): Box {
  const [origin, { left, top, width, height }] = [
    layer.getBoundingClientRect(),
    element.getBoundingClientRect(),
  ];
  return { x: left - origin.left + width / 2, y: top - origin.top + height / 2, width, height };
}

/** For one frame: the place in a tally that each ballot is flying to, if its tally is on the stage. */
export function landingFinder(layer: HTMLElement): (message: MessageMark) => Point | undefined {
  const taken = new Set<Element>();
  return (message) => {
    if (message.kind !== 'vote' || message.isRefusal || message.isBlocked) return undefined;
    const tally = layer.parentElement?.querySelector(`[data-landing="${CSS.escape(message.to)}"]`);
    const place =
      tally?.querySelector(`[data-voter="${CSS.escape(message.from)}"]`) ??
      [...(tally?.querySelectorAll('[data-empty]') ?? [])].find((each) => !taken.has(each));
    if (place?.matches('.token')) taken.add(place);
    return place ? boxIn(layer, place) : undefined;
  };
}

function labelOf(message: MessageMark, { kinds, text, manner }: LabelScene): string {
  const { kind, from, to, write, isRefusal } = message;
  if (write) return clipped(write.command, LONGEST_LABEL);
  if (isRefusal) return text.alreadyVoted;
  // On its way it passes over other candidates' tallies.
  if (kind === 'vote' && manner === 'votes') return text.ballotFor(from, to);
  return kind === 'vote' ? text.ballotOf(from) : kind === 'saysDown' ? text.opinionOf(from) : kinds[kind];
}

/** Puts its words on each message that has any. A label that would cover another is left out. */
export function showLabels(layer: HTMLElement, drawn: readonly DrawnFlight[], scene: LabelScene): void {
  const labelled = drawn
    .filter(({ flight }) => isLabelled(flight.message))
    .sort((a, b) => Number(isBallot(b.flight.message)) - Number(isBallot(a.flight.message)))
    .slice(0, MOST_LABELS);
  while (layer.children.length > labelled.length) layer.lastChild?.remove();
  const labels = labelled.map(({ flight: { message }, colour }, index) => {
    const label = (layer.children[index] ?? layer.appendChild(document.createElement('span'))) as HTMLElement;
    const words = labelOf(message, scene);
    if (label.textContent !== words) label.textContent = words;
    label.className = isBallot(message) ? 'flight-label flight-ballot' : 'flight-label';
    label.style.setProperty('--tone', colour);
    return label;
  });
  const sizes = labels.map(({ offsetWidth, offsetHeight }) => ({ width: offsetWidth, height: offsetHeight }));
  const words =
    scene.isPaused && labels.length > 0 ? (layer.parentElement?.querySelectorAll(WORDS) ?? []) : [];
  const taken = [...words].map((element) => boxIn(layer, element));
  const isFree = (box: Box): boolean =>
    taken.every(
      (other) =>
        Math.abs(other.x - box.x) >= (other.width + box.width) / 2 ||
        Math.abs(other.y - box.y) >= (other.height + box.height) / 2 - 1,
    );
  labelled.forEach(({ x, y, route, share }, index) => {
    const { width, height } = sizes[index];
    const within = (value: number, half: number, whole: number): number =>
      Math.min(Math.max(value, half), whole - half);
    const boxAt = (point: Point, [right, down]: number[]): Box => ({
      x: within(point.x + right * width, width / 2, scene.size.width),
      y: within(point.y + down * height, height / 2, scene.size.height),
      width,
      height,
    });
    const choices = scene.isPaused
      ? SHIFTS_ASIDE.flatMap((aside) =>
          SHIFTS_ALONG.map((shift) => boxAt(pointOn(route, within(share + shift, 0, 1)), aside)),
        )
      : [boxAt({ x, y }, [0, 0])];
    const box = choices.find(isFree);
    labels[index].style.visibility = box ? '' : 'hidden';
    if (!box) return;
    taken.push(box);
    labels[index].style.translate = `${Math.round(box.x - width / 2)}px ${Math.round(box.y - height / 2)}px`;
  });
}
