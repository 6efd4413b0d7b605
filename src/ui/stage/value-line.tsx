import type { ReactElement, ReactNode } from 'react';
import { Icon } from '../common/icon.tsx';
import { useText } from '../text/text.ts';
import { type Holding, isHarm } from './cards.ts';
import { STAGE_TEXT, type StageText } from './text.ts';

/** How many letters fit across a card. */
const LETTERS = { full: 21, compact: 13 };
const FEWEST_LETTERS = 6;
const TONES = {
  copied: 'recovery',
  copying: 'plain',
  behind: 'suspicion',
  stranded: 'suspicion',
  only: 'plain',
  lost: 'fault',
};

/** In narrow letters. One from a script such as Chinese takes the room of two. */
function widthOf(text: string): number {
  return text.length + (text.match(/[\u2e80-\uffff]/g)?.length ?? 0);
}

export function clipped(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const letters = Array.from(text);
  while (letters.length > 1 && widthOf(letters.join('')) >= width) letters.pop();
  return `${letters.join('')}…`;
}

/** The first and the last of some values, if they are numbers that read as a short range. */
export function rangeOf([first, last]: [string, string]): string | undefined {
  const values = first === last ? first : `${first}–${last}`;
  return /^[\d–]{1,7}$/.test(values) ? values : undefined;
}

function wordOf({ standing, lost }: Holding, text: StageText): string | undefined {
  const values = lost && rangeOf(lost);
  return values ? text.lostValues(values) : standing && text.standings[standing];
}

export function valueInWords(holding: Holding, text: StageText): string {
  const { key, value, isElsewhere } = holding;
  if (isElsewhere) return holding.isRefusing ? text.clusterDown : text.otherKeys;
  return [value === undefined ? text.noKey(key) : `${key} = ${value}`, wordOf(holding, text)]
    .filter(Boolean)
    .join(', ');
}

/** The watched key as this server has it, and what has become of that value. */
export function ValueLine({ holding, isCompact }: { holding: Holding; isCompact: boolean }): ReactElement {
  const text = useText(STAGE_TEXT);
  const { key, value, standing, isElsewhere } = holding;
  if (holding.isRefusing)
    return (
      <span className="node-value">
        <span className="node-standing" data-tone="fault" data-standing="refusing">
          {isCompact ? text.clusterDownBriefly : text.clusterDown}
        </span>
      </span>
    );
  if (isElsewhere) return <span className="node-value node-other-keys">{text.otherKeys}</span>;
  const word = isCompact && !isHarm(holding) ? undefined : wordOf(holding, text);
  const room = LETTERS[isCompact ? 'compact' : 'full'] - (word ? widthOf(word) + 1 : 0);
  const valueRoom = room - widthOf(key) - 2;
  const isWhole = value !== undefined && widthOf(value) <= valueRoom;
  const shown = (): ReactNode => {
    if (value === undefined) return room > 6 && text.noKey(clipped(key, room - 4));
    if (isWhole || valueRoom >= Math.max(FEWEST_LETTERS, widthOf(value) / 2))
      return (
        <>
          {key} = <b>{isWhole ? value : clipped(value, valueRoom - 1)}</b>
        </>
      );
    // A short value says more than the key's name, which the other cards have too. A long one says less.
    return widthOf(value) <= Math.min(room, FEWEST_LETTERS) ? (
      <b>{value}</b>
    ) : (
      room > 7 && text.hasKey(clipped(key, room - 3))
    );
  };
  return (
    <span className="node-value">
      <span>{shown()}</span>{' '}
      {word && standing && (
        <span className="node-standing" data-tone={TONES[standing]} data-standing={standing}>
          {word}
        </span>
      )}
      {isCompact && standing === 'copied' && isWhole && widthOf(value) < valueRoom - 2 && (
        <Icon name="tick" />
      )}
    </span>
  );
}
