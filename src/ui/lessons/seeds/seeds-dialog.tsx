import { type ReactElement, useEffect, useState } from 'react';
import type { Summary } from '../../../lab/report.ts';
import { Dialog } from '../../common/dialog.tsx';
import { formatCount, formatDuration } from '../../common/format.ts';
import { useController, useFrame } from '../../state/hooks.ts';
import { useKept } from '../../storage/use-kept.ts';
import { useText } from '../../text/text.ts';
import { DotPlot } from './dot-plot.tsx';
import { isStillFailing, type Plan, planFor, runSeeds } from './plan.ts';
import { SEEDS_TEXT } from './text.ts';
import './seeds.css';

const COUNTS = [20, 50, 200];
const FORMATS = { outageMs: formatDuration, lostWrites: formatCount };

/** Of the last scenario tried, so that the plot is still there after one of its seeds has been watched. */
const known = { key: '', summaries: [] as Summary[] };

export default function SeedsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const text = useText(SEEDS_TEXT);
  const controller = useController();
  const hasClients = useFrame(({ members }) => members.some(({ role }) => role === 'client'));
  const [count, setCount] = useKept('seeds.count', COUNTS[1]);
  const [plan, setPlan] = useState<Plan>();
  const [summaries, setSummaries] = useState<Summary[]>([]);
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    const running = new AbortController();
    const { signal } = running;
    const runAll = async (): Promise<void> => {
      await controller.drawn(controller.session.pause());
      const planned = planFor(await controller.session.recording());
      const key = JSON.stringify(planned.scenario);
      if (known.key !== key) Object.assign(known, { key, summaries: [] });
      const done = known.summaries;
      setPlan(planned);
      const show = (): void => setSummaries(done.slice(0, count));
      await controller.pool.lend(signal, (sessions) => {
        show();
        const lanes = sessions.map(({ runAside }) => runAside);
        return runSeeds(planned, lanes, done, count, show);
      });
    };
    runAll().catch(({ message }: Error) => signal.aborted || setProblem(message));
    return () => running.abort();
  }, [controller, count]);

  const failingCount = summaries.filter(isStillFailing).length;
  const watch = (seed: number): void => {
    controller.attempt(controller.open({ ...plan?.scenario, seed }));
    onClose();
  };
  return (
    <Dialog title={text.title} isWide problem={problem} onClose={onClose}>
      <p className="muted">
        {plan && text.about(formatDuration(plan.scenario.until))} {plan?.hasStockFault && text.stockFault}{' '}
        {!hasClients && text.noClients} {failingCount > 0 && text.stillFailing(failingCount)}
      </p>
      <div className="seeds-progress">
        <label>
          {text.count}{' '}
          <select className="field" value={count} onChange={({ target }) => setCount(Number(target.value))}>
            {COUNTS.map((each) => (
              <option key={each}>{each}</option>
            ))}
          </select>
        </label>
        <label>
          <progress value={summaries.length} max={count} /> {text.progress(summaries.length, count)}
        </label>
      </div>
      {(['outageMs', 'lostWrites'] as const).map((figure) => {
        const values = summaries.map((summary) => summary[figure]);
        return values.every((value) => value !== null) ? (
          <DotPlot
            key={figure}
            title={text[figure]}
            values={values}
            format={FORMATS[figure]}
            onWatch={watch}
          />
        ) : (
          <p key={figure}>{text.unknown}</p>
        );
      })}
    </Dialog>
  );
}
