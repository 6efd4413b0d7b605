import type { ReactElement, ReactNode } from 'react';
import type { DrillReport, Row, Unknown } from '../../lab/deployment/drill/report.ts';
import type { Note } from '../../worker/deployment.ts';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { CollectingButton } from './collecting.tsx';
import { cancelDrill, startDrill } from './drilling.ts';
import { importFiles, setArrangement } from './importing.ts';
import { lookOf, LOOKS, type Look } from './looks.ts';
import { NoteList, PlaceLink } from './notes.tsx';
import { type Problem, UNARRANGED, useDeployment } from './state.ts';
import { DEPLOYMENT_TEXT } from './text.ts';
import { useWords } from './use-words.ts';
import { VERDICT_TEXT } from './verdict.text.ts';
import './verdict.css';

function Headline({
  look,
  title,
  children,
}: {
  look: Look;
  title: string;
  children?: ReactNode;
}): ReactElement {
  const text = useText(DEPLOYMENT_TEXT);
  const isExample = useDeployment((state) => state.isExample);
  return (
    <header className="deployment-headline">
      <span className="deployment-mark" aria-hidden="true">
        {look.mark}
      </span>
      <div role="status">
        <h2>
          <span className="toned">{title}</span>{' '}
          {isExample && <small className="pill">{text.exampleTag}</small>}
        </h2>
        <p>{children}</p>
      </div>
    </header>
  );
}

export function Refusal({ notes }: { notes: readonly Note[] }): ReactElement {
  const text = useText(VERDICT_TEXT);
  const shown = notes.filter(({ status }) => status === 'refused' || status === 'missing');
  return (
    <section className="panel deployment-verdict" role="alert" data-tone="fault">
      <Headline look={LOOKS.refused} title={text.refused}>
        {text.refusedWhy}
      </Headline>
      <NoteList notes={shown} />
      {shown.some(({ subject }) => subject === 'Kubernetes') && <CollectingButton tool="kubectl" />}
    </section>
  );
}

export function Verdict(): ReactElement {
  const text = useText(VERDICT_TEXT);
  const inWords = useWords();
  const { report, isCancelled, refusal } = useDeployment((state) => state.drill) ?? {};
  const problem = useDeployment((state) => state.problem ?? state.drill?.problem);
  const unknowns = useDeployment((state) => state.deployment?.scenario.imported?.unknowns);
  const obstacle = problem ? text.problems[problem.kind] : refusal && inWords(refusal);
  // Until every loss has been tried, the verdict could still change.
  const decided = report && report.stage !== 'losses' && !obstacle ? report : undefined;
  const [look, title, sentence]: [Look, string, string] = decided
    ? [LOOKS[decided.verdict], text.verdicts[decided.verdict], inWords(decided.summary)]
    : obstacle
      ? [LOOKS.refused, text.noVerdict, obstacle]
      : isCancelled
        ? [LOOKS.pending, text.noVerdict, text.cancelled]
        : [LOOKS.pending, text.drilling, text.drillingHow];
  return (
    <section
      className="panel deployment-verdict"
      aria-label={text.verdict}
      data-tone={look.tone}
      data-verdict={decided?.verdict}
    >
      <Headline look={look} title={title}>
        {sentence}
      </Headline>
      {problem && <ProblemDetail problem={problem} />}
      {report && !obstacle ? (
        <Findings report={report} />
      ) : (
        unknowns && (obstacle || isCancelled) && <NoteList notes={unknowns} />
      )}
      {report?.stage !== 'done' && !obstacle && <Progress report={report} isCancelled={isCancelled} />}
    </section>
  );
}

function ProblemDetail({ problem: { kind, error } }: { problem: Problem }): ReactElement {
  const text = useText(VERDICT_TEXT);
  return (
    <>
      <pre className="dialog-problem" lang="en">
        {error}
      </pre>
      {kind === 'hosts' ? (
        <button className="button" onClick={() => setArrangement(UNARRANGED)}>
          {text.forgetHosts}
        </button>
      ) : (
        <button className="button" onClick={importFiles}>
          {text.again}
        </button>
      )}
    </>
  );
}

function Findings({
  report: { verdict, rows, unknowns, causes, remarks },
}: {
  report: DrillReport;
}): ReactElement {
  const text = useText(VERDICT_TEXT);
  const inWords = useWords();
  return (
    <>
      {rows.length > 1 && <Tiles rows={rows} />}
      {unknowns.length > 0 && <Unknowns unknowns={unknowns} />}
      {causes.length > 0 && (
        <div className="deployment-findings" data-tone="fault">
          <h3 className="toned">{verdict === 'unknown' ? text.possibleCauses : text.causes}</h3>
          <ul>
            {causes.map(({ text: cause }) => (
              <li key={cause.en}>{inWords(cause)}</li>
            ))}
          </ul>
        </div>
      )}
      {remarks.length > 0 && <p className="muted">{remarks.map(inWords).join(' ')}</p>}
    </>
  );
}

/** One for each loss that has been tried. */
function Tiles({ rows }: { rows: readonly Row[] }): ReactElement {
  const text = useText(VERDICT_TEXT);
  const inWords = useWords();
  return (
    <div className="deployment-tiles" aria-hidden="true">
      {rows.map((row) => (
        <span key={row.title.en} data-tone={lookOf(row).tone} title={inWords(row.title)}>
          {lookOf(row).mark}
        </span>
      ))}
      <small className="muted">{text.tiles}</small>
    </div>
  );
}

function Unknowns({ unknowns }: { unknowns: readonly Unknown[] }): ReactElement {
  const text = useText(VERDICT_TEXT);
  const inWords = useWords();
  return (
    <div className="deployment-findings" data-tone="suspicion">
      <h3 className="toned">{text.unknowns}</h3>
      <ul>
        {unknowns.map(({ place, text: unknown }, index) => (
          <li key={index}>
            {inWords(unknown)} {place?.file && <PlaceLink place={place} />}
          </li>
        ))}
      </ul>
    </div>
  );
}

function Progress({ report, isCancelled }: { report?: DrillReport; isCancelled?: boolean }): ReactElement {
  const text = useText(VERDICT_TEXT);
  const { pool } = useController();
  const isReady = useDeployment((state) => state.deployment !== undefined);
  const isFixing = report?.stage === 'fixing';
  const doing = isCancelled
    ? isFixing
      ? text.fixCancelled
      : ''
    : isFixing
      ? text.fixing
      : isReady
        ? text.tried(report?.rows.length ?? 0)
        : text.reading;
  return (
    <div className="deployment-progress">
      <label>
        {doing}
        {!isCancelled && <progress value={report?.share} />}
      </label>
      <button
        className="button"
        disabled={!isReady}
        onClick={isCancelled ? () => startDrill(pool) : cancelDrill}
      >
        {isCancelled ? text.again : text.cancel}
      </button>
    </div>
  );
}
