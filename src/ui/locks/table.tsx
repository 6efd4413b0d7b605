import { type ReactElement, useEffect, useState } from 'react';
import type { LockSummary } from '../../lab/locks/rig.ts';
import { LOCK_FAULTS, LOCK_ROWS, type LockFault, type LockRow, lockTrial } from '../../lessons/lock-table.ts';
import { TableHead } from '../common/table-head.tsx';
import type { LabController } from '../state/controller.ts';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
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
  const open = (row: LockRow, fault: LockFault): Promise<void> =>
    controller.open(lockTrial(row, fault), { show: { view: 'locks' } });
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
