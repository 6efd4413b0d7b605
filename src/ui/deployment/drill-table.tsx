import type { ReactElement } from 'react';
import type { Row, Spread } from '../../lab/deployment/drill/report.ts';
import { formatCount, formatDuration } from '../common/format.ts';
import { TableHead } from '../common/table-head.tsx';
import { usePreferences } from '../state/preferences.ts';
import { useText } from '../text/text.ts';
import { openInLab, useDeployment } from './store.ts';
import { DEPLOYMENT_TEXT } from './text.ts';

const GRAVITY = {
  broken: 0,
  staysDown: 0,
  losesData: 1,
  cannotRejoin: 1,
  tooSlow: 1,
  dependsOnResolver: 1,
  recovers: 2,
};
const TONES = ['fault', 'suspicion', 'recovery'];
const SHOWN = ['staysDown', 'losesData', 'recovers'] as const;

export function DrillTable(): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const { rows = [], share = 0 } = useDeployment((state) => state.drill) ?? {};
  const failure = useDeployment((state) => state.failure);
  const brokenCount = rows.filter(({ verdict }) => verdict !== 'recovers').length;
  const exposedCount = rows.filter(({ afterwards }) => afterwards?.canFailOver === false).length;
  const isQuiet = ({ outageMs }: Row): number => Number(outageMs.worst === 0);
  const inOrder = rows.toSorted((a, b) => GRAVITY[a.verdict] - GRAVITY[b.verdict] || isQuiet(a) - isQuiet(b));
  const verdict =
    brokenCount > 0 ? text.broken(brokenCount, rows.length) : text.sound(rows.length, rows[0]?.runs);
  return (
    <section className="panel" aria-label={text.drill}>
      <header>
        <h2>{text.drill}</h2>
        <p
          role="status"
          className="toned"
          data-tone={failure || (share === 1 && brokenCount > 0) ? 'fault' : share < 1 ? 'plain' : 'recovery'}
        >
          {failure ?? (share < 1 ? text.drilling : verdict)}
        </p>
        {share === 1 && exposedCount > 0 && (
          <p className="toned" data-tone="suspicion">
            {text.exposed(exposedCount)}
          </p>
        )}
        {share < 1 && !failure && <progress value={share} aria-label={text.drill} />}
      </header>
      <div className="deployment-drill">
        <table hidden={rows.length === 0}>
          <TableHead columns={text.columns} />
          <tbody>
            {inOrder.map((row) => (
              <DrillRow key={row.title.en} row={row} />
            ))}
          </tbody>
        </table>
      </div>
      <p className="muted">{text.method}</p>
    </section>
  );
}

function DrillRow({ row }: { row: Row }): ReactElement {
  const { loss, verdict, recovered, runs, outageMs, lostWrites, afterwards, cause, scenario } = row;
  const text = useText(DEPLOYMENT_TEXT);
  const language = usePreferences((preferences) => preferences.language);
  const spread = ({ median, worst }: Spread, format: (value: number) => string): ReactElement => (
    <>
      {median === 0 ? <span className="muted">{text.none}</span> : format(median)}
      {format(worst) !== format(median) && <small className="muted">{text.worst(format(worst))}</small>}
    </>
  );
  return (
    <tr data-tone={TONES[GRAVITY[verdict]]} data-verdict={verdict}>
      <th scope="row">
        <button onClick={() => openInLab(scenario)}>
          {loss.kind === 'nothing' || loss.kind === 'zone' || (loss.how ?? 'lasting') !== 'lasting'
            ? row.title[language]
            : `${text.kinds[loss.kind]} ${loss.name}`}
        </button>
        {loss.nodes.join() !== loss.name && <small className="muted">{loss.nodes.join(' ')}</small>}
      </th>
      <td>
        <span className="pill">{text.verdicts[SHOWN[GRAVITY[verdict]]]}</span>{' '}
        <span className="muted">
          {recovered}/{runs}
        </span>
      </td>
      <td data-label={text.columns[2]}>
        {recovered === 0 ? text.endless : spread(outageMs, formatDuration)}
      </td>
      <td data-label={text.columns[3]}>{spread(lostWrites, formatCount)}</td>
      <td data-label={text.columns[4]}>
        {afterwards ? afterwards.canFailOver ? text.yes : <b>{text.no}</b> : '–'}
      </td>
      <td>
        {cause[language]}
        {afterwards?.cause && (
          <small className="muted">
            {text.next} {afterwards.cause[language]}
          </small>
        )}
      </td>
    </tr>
  );
}
