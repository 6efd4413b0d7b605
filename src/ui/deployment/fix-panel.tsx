import type { ReactElement } from 'react';
import type { Edit, Fix, Remedy, Totals } from '../../lab/deployment/drill/report.ts';
import { formatCount, formatDuration } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { useText } from '../text/text.ts';
import { PlaceLink } from './notes.tsx';
import { openInLab } from './state.ts';
import { useWords } from './use-words.ts';
import { VERDICT_TEXT } from './verdict.text.ts';

export function FixPanel({ fix }: { fix: Fix }): ReactElement {
  const text = useText(VERDICT_TEXT);
  const inWords = useWords();
  const { result, summary, remedies, remaining, replays } = fix;
  return (
    <section className="panel" aria-label={text.fixTitles[result]}>
      <header>
        <h2>{text.fixTitles[result]}</h2>
        <p className="muted">{inWords(summary)}</p>
      </header>
      <div className="deployment-fix">
        <ol hidden={remedies.length === 0}>
          {remedies.map((remedy) => (
            <RemedyItem key={remedy.title.en} remedy={remedy} />
          ))}
        </ol>
        <div>
          {result !== 'none' && <Comparison before={fix.before} after={fix.after} />}
          <div className="deployment-buttons">
            <button className="button" onClick={() => openInLab(replays.before)}>
              <Icon name="play" /> {text.watchBefore}
            </button>
            {result !== 'none' && (
              <button className="button" onClick={() => openInLab(replays.after)}>
                <Icon name="play" /> {text.watchAfter}
              </button>
            )}
          </div>
        </div>
      </div>
      {result === 'helps' && (
        <p>
          <b>{text.remaining}</b> {remaining.map((cause) => inWords(cause.text)).join(' ')}
        </p>
      )}
    </section>
  );
}

function RemedyItem({ remedy: { title, edits, price } }: { remedy: Remedy }): ReactElement {
  const text = useText(VERDICT_TEXT);
  const inWords = useWords();
  return (
    <li>
      <h3>{inWords(title)}</h3>
      {edits.map((edit, index) => (
        <Change key={index} edit={edit} />
      ))}
      <p>
        <b>{text.price}</b> {inWords(price)}
      </p>
    </li>
  );
}

function Change({ edit: { place, where, from, to } }: { edit: Edit }): ReactElement {
  const inWords = useWords();
  return (
    <figure className="deployment-change">
      <figcaption>
        {place?.file ? <PlaceLink place={place} label={inWords(where)} /> : inWords(where)}
      </figcaption>
      {from !== undefined && <del data-tone="fault">{from}</del>}
      {to !== undefined && <ins data-tone="recovery">{to}</ins>}
    </figure>
  );
}

function Comparison({ before, after }: { before: Totals; after: Totals }): ReactElement {
  const text = useText(VERDICT_TEXT);
  const figures: [string, (totals: Totals) => string][] = [
    [text.failedLosses, ({ failedCount, lossCount }) => text.outOf(failedCount, lossCount)],
    [
      text.longestOutage,
      ({ outageMs }) =>
        outageMs === undefined ? text.endless : outageMs === 0 ? text.none : formatDuration(outageMs),
    ],
    [text.mostLost, ({ lostWrites }) => formatCount(lostWrites)],
  ];
  return (
    <table className="deployment-comparison">
      <thead>
        <tr>
          <td />
          <th scope="col">{text.before}</th>
          <th scope="col">{text.after}</th>
        </tr>
      </thead>
      <tbody>
        {figures.map(([label, figureOf]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{figureOf(before)}</td>
            <td>{figureOf(after)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
