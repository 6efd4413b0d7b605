import { type ReactElement, useState } from 'react';
import type { LockPicture } from '../../lab/probes/locks.ts';
import { LOCK_FAULTS, LOCK_ROWS, type LockFault, type LockRow, lockTrial } from '../../lessons/lock-table.ts';
import { TableHead } from '../common/table-head.tsx';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { BeatCaption } from './caption.tsx';
import { Cell } from './cell.tsx';
import { Picture } from './picture.tsx';
import { TABLE_TEXT } from './table-text.ts';
import { useTrials } from './use-trials.ts';
import './table.css';

const ROWS = Object.keys(LOCK_ROWS) as LockRow[];
const WITH_OWN: LockRow[] = ['code', ...ROWS];

/** Every lock under every fault. Each cell is run here and now, and opens as the same run. */
export default function LockTable(): ReactElement {
  const text = useText(TABLE_TEXT);
  const controller = useController();
  const code = useFrame(({ scenario }) => scenario.locks?.code);
  const rows = code ? WITH_OWN : ROWS;
  const resultOf = useTrials(rows, code);
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  const [shown, setShown] = useState<{ title: string; picture: LockPicture }>();
  const open = async (row: LockRow, fault: LockFault): Promise<void> => {
    const trial = lockTrial(row, fault, code);
    if (!isLesson) return controller.open(trial, { show: { view: 'locks' } });
    // Opening the cell's run would end the lesson, so it is run aside and only its picture is shown.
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
      <table aria-busy={rows.some((row) => LOCK_FAULTS.some((fault) => !resultOf(row, fault)))}>
        <TableHead columns={[text.legend, ...LOCK_FAULTS.map((fault) => text.faults[fault])]} />
        <tbody>
          {rows.map((row) => (
            <tr key={row}>
              <th scope="row">{text.rows[row]}</th>
              {LOCK_FAULTS.map((fault) => (
                <td key={fault}>
                  <Cell
                    result={resultOf(row, fault)}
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
