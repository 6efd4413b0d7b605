import { type ReactElement, useState } from 'react';
import type { Row, Spread } from '../../lab/deployment/drill/report.ts';
import { formatCount, formatDuration } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { TableHead } from '../common/table-head.tsx';
import { useText } from '../text/text.ts';
import { DrillOptionsForm } from './drill-options.tsx';
import { lookOf, LOOKS } from './looks.ts';
import { openInLab, useDeployment } from './state.ts';
import { useWords } from './use-words.ts';
import { VERDICT_TEXT } from './verdict.text.ts';
import './losses.css';

const GRAVEST_FIRST = [LOOKS.fail, LOOKS.unknown, LOOKS.pass];

/** The application noticed nothing. */
function isQuiet({ verdict, outageMs, lostWrites, afterwards }: Row): boolean {
  return (
    verdict === 'recovers' && outageMs.worst + lostWrites.worst === 0 && afterwards?.canFailOver !== false
  );
}

export function Losses(): ReactElement {
  const text = useText(VERDICT_TEXT);
  const { rows = [] } = useDeployment((state) => state.drill?.report) ?? {};
  const [showsQuiet, setShowsQuiet] = useState(false);
  const gravityOf = (row: Row): number => GRAVEST_FIRST.indexOf(lookOf(row)) * 2 + Number(isQuiet(row));
  const quietCount = rows.filter(isQuiet).length;
  const shown = rows.filter((row) => showsQuiet || !isQuiet(row));
  return (
    <section className="panel" aria-label={text.losses}>
      <header>
        <h2>{text.losses}</h2>
        <p className="muted">{text.method}</p>
      </header>
      <DrillOptionsForm />
      <div className="deployment-drill" hidden={shown.length === 0}>
        <table>
          <TableHead columns={text.columns} />
          <tbody>
            {shown
              .toSorted((a, b) => gravityOf(a) - gravityOf(b))
              .map((row) => (
                <LossRow key={row.title.en} row={row} />
              ))}
          </tbody>
        </table>
      </div>
      {quietCount > 0 && (
        <button
          className="button deployment-more"
          aria-expanded={showsQuiet}
          onClick={() => setShowsQuiet(!showsQuiet)}
        >
          <Icon name={showsQuiet ? 'up' : 'down'} /> {text.quiet(quietCount)}
        </button>
      )}
    </section>
  );
}

function LossRow({ row }: { row: Row }): ReactElement {
  const { loss, title, verdict, recovered, runs, outageMs, lostWrites, afterwards, cause, scenario } = row;
  const text = useText(VERDICT_TEXT);
  const inWords = useWords();
  const spread = ({ median, worst }: Spread, format: (value: number) => string): ReactElement => (
    <>
      {median === 0 ? <span className="muted">{text.none}</span> : format(median)}
      {format(worst) !== format(median) && <small className="muted">{text.worst(format(worst))}</small>}
    </>
  );
  return (
    <tr data-tone={lookOf(row).tone} data-verdict={verdict}>
      <th scope="row">
        <button onClick={() => openInLab(scenario)}>{inWords(title)}</button>
        {loss.kind !== 'node' && loss.nodes.join() !== loss.name && (
          <small className="muted">{loss.nodes.join(' ')}</small>
        )}
      </th>
      <td>
        <span className="toned">
          {lookOf(row).mark} {text.outcomes[verdict]}
        </span>
        {recovered > 0 && recovered < runs && (
          <small className="muted">{text.recoveredIn(recovered, runs)}</small>
        )}
      </td>
      <td data-label={text.columns[2]}>
        {recovered === 0 ? text.endless : spread(outageMs, formatDuration)}
      </td>
      <td data-label={text.columns[3]}>{spread(lostWrites, formatCount)}</td>
      <td>
        {row.causes.some(({ kind }) => kind === 'oneMachine') ? text.everything : inWords(cause)}
        {afterwards?.canFailOver === false && (
          <small data-tone="suspicion">
            <span className="toned">{text.exposed}</span> {afterwards.cause && inWords(afterwards.cause)}
          </small>
        )}
      </td>
    </tr>
  );
}
