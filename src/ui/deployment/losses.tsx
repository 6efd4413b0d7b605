import { type ReactElement, useState } from 'react';
import type { DrillOptions, LossKind, Row, Spread } from '../../lab/deployment/drill/report.ts';
import { formatCount, formatDuration } from '../common/format.ts';
import { Icon } from '../common/icon.tsx';
import { TableHead } from '../common/table-head.tsx';
import { useText } from '../text/text.ts';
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

function setOptions(options: DrillOptions): void {
  useDeployment.setState(({ drillOptions }) => ({ drillOptions: { ...drillOptions, ...options } }));
}

export function Losses(): ReactElement {
  const text = useText(VERDICT_TEXT);
  const { rows = [] } = useDeployment((state) => state.drill?.report) ?? {};
  const { maxOutageMs, maxLostWrites } = useDeployment((state) => state.drillOptions);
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
      <div className="deployment-options">
        <Kinds />
        <Limit
          label={text.maxOutage}
          step="any"
          value={maxOutageMs === undefined ? undefined : maxOutageMs / 1000}
          onChange={(seconds) =>
            setOptions({ maxOutageMs: seconds === undefined ? undefined : seconds * 1000 })
          }
        />
        <Limit
          label={text.maxLost}
          step="1"
          value={maxLostWrites}
          onChange={(count) => setOptions({ maxLostWrites: count })}
        />
      </div>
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

function Kinds(): ReactElement {
  const text = useText(VERDICT_TEXT);
  const kinds = Object.keys(text.kinds) as LossKind[];
  const { lose = kinds } = useDeployment((state) => state.drillOptions);
  const hasZones = useDeployment(({ deployment }) => deployment?.nodes.some(({ zone }) => zone));
  const possible = kinds.filter((kind) => kind !== 'zone' || hasZones);
  const chosen = possible.filter((kind) => lose.includes(kind));
  return (
    <fieldset>
      <legend>{text.lose}</legend>
      {kinds.map((kind) => (
        <label key={kind}>
          <input
            type="checkbox"
            checked={chosen.includes(kind)}
            disabled={!possible.includes(kind) || chosen.join() === kind}
            onChange={({ target }) =>
              setOptions({
                lose: kinds.filter((each) => (each === kind ? target.checked : lose.includes(each))),
              })
            }
          />
          {text.kinds[kind]}
        </label>
      ))}
    </fieldset>
  );
}

interface LimitProps {
  label: string;
  step: string;
  value: number | undefined;
  onChange: (value: number | undefined) => void;
}

/** It takes effect on Enter or on leaving it, so that the drill does not start again with each digit. */
function Limit({ label, step, value, onChange }: LimitProps): ReactElement {
  const text = useText(VERDICT_TEXT);
  const [draft, setDraft] = useState<string>();
  const apply = (input: HTMLInputElement): void => {
    if (draft === undefined || !input.reportValidity()) return;
    setDraft(undefined);
    onChange(draft === '' ? undefined : Number(draft));
  };
  return (
    <label>
      {label}
      <input
        className="field"
        type="number"
        min={0}
        step={step}
        placeholder={text.noLimit}
        value={draft ?? value ?? ''}
        onChange={({ target }) => setDraft(target.value)}
        onKeyDown={({ key, currentTarget }) => key === 'Enter' && apply(currentTarget)}
        onBlur={({ target }) => (target.validity.valid ? apply(target) : setDraft(undefined))}
      />
    </label>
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
