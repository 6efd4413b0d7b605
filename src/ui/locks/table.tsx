import { type ReactElement, useEffect, useState } from 'react';
import type { LockSummary } from '../../lab/locks/rig.ts';
import type { LockPicture } from '../../lab/probes/locks.ts';
import { LOCK_FAULTS, LOCK_ROWS, type LockFault, type LockRow, lockTrial } from '../../lessons/lock-table.ts';
import { TableHead } from '../common/table-head.tsx';
import type { LabController } from '../state/controller.ts';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { BeatCaption } from './caption.tsx';
import { Picture } from './picture.tsx';
import { TABLE_TEXT } from './table-text.ts';
import './table.css';

const ROWS = Object.keys(LOCK_ROWS) as LockRow[];

type Results = ReadonlyMap<string, LockSummary | undefined>;

/** A run is a pure function of its scenario, so each is made once. */
const known = new Map<string, LockSummary | undefined>();

async function runAll(
  { session }: LabController,
  signal: AbortSignal,
  onResult: (results: Results) => void,
): Promise<void> {
  for (const row of ROWS)
    for (const fault of LOCK_FAULTS) {
      if (signal.aborted) return;
      if (known.has(`${row}/${fault}`)) continue;
      known.set(`${row}/${fault}`, (await session.runAside(lockTrial(row, fault))).locks);
      onResult(new Map(known));
    }
}

/** Every lock under every fault. Each cell is run here and now, and opens as the same run. */
export default function LockTable(): ReactElement {
  const text = useText(TABLE_TEXT);
  const controller = useController();
  const [results, setResults] = useState<Results>(() => new Map(known));
  useEffect(() => {
    const running = new AbortController();
    runAll(controller, running.signal, setResults).catch(({ message }: Error) =>
      controller.store.setState({ notice: message }),
    );
    return () => running.abort();
  }, [controller]);
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  const [shown, setShown] = useState<{ title: string; picture: LockPicture }>();
  const open = async (row: LockRow, fault: LockFault): Promise<void> => {
    const trial = lockTrial(row, fault);
    if (!isLesson) return controller.open(trial, { show: { view: 'locks' } });
    // A lesson is part of the run on the page, so that run must stay.
    const picture = await controller.session.lockPictureAside(trial);
    setShown(picture && { title: `${text.rows[row]}, ${text.faults[fault]}`, picture });
  };
  if (shown)
    return (
      <div className="lock-trial">
        <header>
          <button className="button" autoFocus onClick={() => setShown(undefined)}>
            {text.back}
          </button>
          <b>{shown.title}</b>
        </header>
        <Picture picture={shown.picture} />
        {shown.picture.beat && <BeatCaption picture={shown.picture} />}
      </div>
    );
  return (
    <div className="lock-table">
      <table aria-busy={results.size < ROWS.length * LOCK_FAULTS.length}>
        <TableHead columns={[text.legend, ...LOCK_FAULTS.map((fault) => text.faults[fault])]} />
        <tbody>
          {ROWS.map((row) => (
            <tr key={row}>
              <th scope="row">{text.rows[row]}</th>
              {LOCK_FAULTS.map((fault) => (
                <td key={fault}>
                  <Cell
                    result={results.get(`${row}/${fault}`)}
                    label={`${text.rows[row]}, ${text.faults[fault]}`}
                    onOpen={() => controller.attempt(open(row, fault))}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Cell({
  result,
  label,
  onOpen,
}: {
  result: LockSummary | undefined;
  label: string;
  onOpen: () => void;
}): ReactElement {
  const text = useText(TABLE_TEXT);
  const { overlaps = 0, lostUpdates = 0, tornReads = 0, isStuck = false } = result ?? {};
  const damaged = lostUpdates + tornReads;
  const tone = isStuck ? 'vote' : damaged > 0 ? 'fault' : overlaps > 0 ? 'suspicion' : 'recovery';
  const word = isStuck ? text.stuck : tone === 'recovery' ? text.safe : undefined;
  return (
    <button
      data-tone={result && tone}
      aria-label={result ? `${label}: ${word ?? text.harm(overlaps, damaged)}` : label}
      onClick={onOpen}
    >
      {result ? (word ?? `${overlaps} / ${damaged}`) : '…'}
    </button>
  );
}
