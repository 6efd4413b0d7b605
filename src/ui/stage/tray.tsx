import { range } from 'd3';
import type { CSSProperties, ReactElement } from 'react';
import './tray.css';

interface TrayProps {
  voters: readonly string[];
  needed: number;
  voterCount: number;
  /** Says how many are needed. */
  label: string;
  /** The candidate whose ballots land here. */
  landing?: string;
  /** With more places than this, it is a bar. */
  mostNamed?: number;
}

/** A place for each voice that is needed or, with many voters, a bar that fills towards a line. */
export function Tray({ voters, needed, voterCount, label, landing, mostNamed = 3 }: TrayProps): ReactElement {
  const count = Math.max(voterCount, needed, voters.length, 1);
  const style = { '--line-at': needed / count, '--filled': voters.length / count } as CSSProperties;
  return (
    <span className="tray" data-landing={landing} style={style}>
      {count <= mostNamed ? (
        <span className="tray-places">
          {range(Math.max(needed, voters.length)).map((index) => (
            <Token key={voters[index] ?? index} voter={voters.at(index)} />
          ))}
        </span>
      ) : (
        <span className="tray-places tray-bar" data-empty="">
          <b>{voters.length}</b>
        </span>
      )}
      <span className="tray-label">{label}</span>
    </span>
  );
}

interface TokenProps {
  voter: string | undefined;
  isNamed?: boolean;
  /** In place of the voter's name alone. */
  words?: string;
}

/** One voter's ballot or opinion, or the place for one. */
export function Token({ voter, isNamed = true, words }: TokenProps): ReactElement {
  return voter === undefined ? (
    <b className="token" data-empty="" />
  ) : (
    <b className="token" data-voter={voter}>
      {isNamed && (voter.length > 3 ? `${voter.slice(0, 2)}…` : (words ?? voter))}
    </b>
  );
}
