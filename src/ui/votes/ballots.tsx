import { range } from 'd3';
import { type CSSProperties, type ReactElement, useMemo, useRef } from 'react';
import type { Ballots as Count } from '../../lab/probes/election/ballots.ts';
import { majorityOf } from '../../shared/majority.ts';
import { Named } from '../common/named.tsx';
import { BigFigure } from '../picture/big-figure.tsx';
import { usePictureBox } from '../picture/use-picture-box.ts';
import { Floor } from '../stage/floor.tsx';
import type { Place } from '../stage/layout.ts';
import { OUTCOME_TEXT } from '../stage/outcome-text.ts';
import { Stage } from '../stage/stage.tsx';
import { Token, Tray } from '../stage/tray.tsx';
import { useBallots } from '../stage/use-ballots.ts';
import { useHasTags, useOccupants } from '../stage/use-occupants.ts';
import { useNow } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { type BallotLayout, layOutBallots } from './ballot-layout.ts';
import { BALLOT_TEXT, type BallotText } from './ballot-text.ts';
import { verdictOf } from './verdict.ts';
import './ballots.css';

const TALLEST_TOKEN_EM = 4.8;

/** A Sentinel failover as its two counts: opinions towards the quorum, and each candidate's votes towards the majority. */
export default function Ballots(): ReactElement {
  const frame = useRef<HTMLDivElement>(null);
  const floor = useRef<HTMLDivElement>(null);
  const { width, height, em } = usePictureBox(frame);
  const size = useMemo(() => ({ width, height }), [width, height]);
  const occupants = useOccupants();
  const hasTags = useHasTags();
  const layout = useMemo(
    () => layOutBallots(occupants, { width, height, em }, hasTags),
    [occupants, width, height, em, hasTags],
  );
  const count = useBallots();
  const sentinels = occupants.filter(({ kind }) => kind === 'sentinel').map(({ name }) => name);
  return (
    <div
      ref={frame}
      className="ballots"
      style={{ '--servers-top': `${layout?.serversTop ?? 0}px` } as CSSProperties}
    >
      {layout ? (
        <Floor ref={floor} size={size} layout={layout} manner="votes">
          {count && (
            <>
              <Quorum count={count} layout={layout} />
              <Verdict count={count} layout={layout} />
              <Tallies count={count} layout={layout} sentinels={sentinels} />
            </>
          )}
        </Floor>
      ) : (
        width > 0 && <Stage isCalm />
      )}
    </div>
  );
}

interface PartProps {
  count: Count;
  layout: BallotLayout;
}

/** A quorum above the majority raises the line. */
function isMajority({ votesNeeded, voterCount }: Count): boolean {
  return votesNeeded === majorityOf(voterCount);
}

function lineName(count: Count, text: BallotText): string {
  return isMajority(count) ? text.majority : text.needed;
}

function Quorum({ count: { subject, opinions, isOrdered, phase }, layout }: PartProps): ReactElement {
  const text = useText(BALLOT_TEXT);
  const { agree } = useText(OUTCOME_TEXT);
  const isPast = phase === 'over' || phase === 'calledOff';
  const { voters, needed, isAgreed } = opinions;
  return (
    <div
      className="ballots-quorum"
      data-tone="suspicion"
      data-wide={layout.isWide}
      style={{ ...layout.quorum, fontSize: `${layout.quorumScale}em` }}
    >
      <p className="ballots-question">
        <b className="ballots-step">1</b>
        <span>
          <Named>{agree(subject, isPast)}</Named>
        </span>
      </p>
      <Tray
        {...opinions}
        label={text.quorum(needed)}
        mostNamed={Math.floor((layout.quorum.width / layout.em / layout.quorumScale - 9) / 2.4)}
      />
      <p hidden={layout.isLow} className={isAgreed ? 'toned ballots-reached' : 'muted'}>
        {isOrdered
          ? text.ordered
          : isAgreed
            ? isPast
              ? text.hadAgreed
              : text.agreed
            : text.sayingSo(voters.length, needed)}
      </p>
    </div>
  );
}

function Verdict({ count, layout }: PartProps): ReactElement {
  const text = useText(BALLOT_TEXT);
  const { value, tone, words, note } = verdictOf(count, useNow(100), text);
  const round = count.rounds.at(-1);
  return (
    <div
      className="ballots-verdict"
      data-tone="vote"
      data-wide={layout.isWide}
      style={{ ...layout.verdict, fontSize: `${layout.quorumScale}em` }}
    >
      <p className="ballots-question">
        <b className="ballots-step">2</b>
        <span>
          {layout.gutter > 0 && layout.verdict.width > 30 * layout.em * layout.quorumScale
            ? text.whoLeads
            : text.whoLeadsBriefly}{' '}
          {round && <span className="muted">{text.round(round.number)}</span>}
        </span>
      </p>
      {layout.gutter === 0 && (
        <p className="ballots-key">{`${lineName(count, text)} ${text.outOf(count.votesNeeded, count.voterCount)}`}</p>
      )}
      <BigFigure value={value} tone={tone} note={note}>
        {words}
      </BigFigure>
    </div>
  );
}

/** A column above each sentinel, and one line across them all. */
function Tallies({ count, layout, sentinels }: PartProps & { sentinels: string[] }): ReactElement {
  const text = useText(BALLOT_TEXT);
  const { tallies, gutter, em, places } = layout;
  const { votesNeeded, voterCount, rounds } = count;
  const round = rounds.at(-1);
  const slotCount = Math.max(voterCount, votesNeeded, 1);
  const slotHeight = Math.min(TALLEST_TOKEN_EM * em, tallies.height / slotCount);
  const isFailed = round?.outcome === 'split' || round?.outcome === 'short';
  const isSmall = places.get(sentinels[0])?.density === 'tile';
  return (
    <div className="ballots-tallies" data-failed={isFailed} style={tallies}>
      {sentinels.map((name) => {
        const { x, width } = places.get(name) as Place;
        const { voters = [], isWon = false } = round?.candidates.find((each) => each.name === name) ?? {};
        const columnWidth = width * 0.82;
        return (
          <div
            key={name}
            className="ballots-column"
            role="img"
            aria-label={text.votesFor(name, voters)}
            data-tone="vote"
            data-landing={name}
            data-lost={round?.outcome === 'won' && !isWon}
            style={{
              left: x - tallies.left - columnWidth / 2,
              width: columnWidth,
              height: slotHeight * slotCount,
            }}
          >
            {range(slotCount).map((index) => (
              <Token
                key={voters[index] ?? index}
                voter={voters.at(index)}
                isNamed={slotHeight >= 1.15 * em}
                words={columnWidth >= 5.2 * em && voters[index] ? text.ballotOf(voters[index]) : undefined}
              />
            ))}
          </div>
        );
      })}
      <div className="ballots-line" style={{ bottom: slotHeight * votesNeeded }}>
        {gutter > 0 && (
          <p>
            <b>{lineName(count, text)}</b> {isMajority(count) && <span>{text.overHalf}</span>}{' '}
            {text.outOf(votesNeeded, voterCount)}
          </p>
        )}
      </div>
      {isSmall && <p className="ballots-sentinels muted">{text.sentinels}</p>}
    </div>
  );
}
