import type { ReactElement } from 'react';
import { LOCK_FAULTS, type LockFault, type LockRow, lockTrial } from '../../lessons/lock-table.ts';
import { LOCK_STARTERS } from '../../lessons/starters/locks.ts';
import { CodeLayout } from '../code/code-layout.tsx';
import { CodePane } from '../code/code-pane.tsx';
import { useController, useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { Cell } from './cell.tsx';
import { changeLock } from './change-lock.ts';
import Locks from './locks.tsx';
import { TABLE_TEXT } from './table-text.ts';
import { useTrials } from './use-trials.ts';

const OWN_ROW: LockRow[] = ['code'];
const NO_ROWS: LockRow[] = [];

/** A user's own `acquire` and `release`, their row of the table, and the lanes of the run that is open. */
export default function OwnLock(): ReactElement {
  const controller = useController();
  const { code, kind } = useFrame(({ scenario }) => scenario.locks) ?? {};
  const run = async (edited: string): Promise<void> => {
    const changing = changeLock(controller, { kind: 'code', code: edited, fencing: 'none' });
    controller.attempt(changing);
    await changing.catch(() => {});
  };
  return (
    <CodeLayout>
      <CodePane
        place="locks"
        label="acquire, release"
        code={code}
        isIdle={kind !== 'code'}
        starters={LOCK_STARTERS}
        onRun={run}
      />
      <Row code={code} />
      <div className="code-picture" data-own={kind === 'code'}>
        <Locks />
      </div>
    </CodeLayout>
  );
}

function Row({ code }: { code: string | undefined }): ReactElement {
  const text = useText(TABLE_TEXT);
  const controller = useController();
  const resultOf = useTrials(code ? OWN_ROW : NO_ROWS, code);
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  const opened = useFrame(({ scenario }) => scenario.locks?.kind === 'code' && scenario.title);
  const titleOf = (fault: LockFault): string => `${TABLE_TEXT.en.rows.code}, ${TABLE_TEXT.en.faults[fault]}`;
  const open = (fault: LockFault): void => {
    // Opening the cell's run would end the lesson. The table can show a cell while the lesson stays open.
    if (isLesson) controller.store.setState({ view: 'lock-table' });
    else controller.attempt(controller.open({ ...lockTrial('code', fault, code), title: titleOf(fault) }));
  };
  return (
    <ul
      className="lock-row"
      aria-busy={code !== undefined && LOCK_FAULTS.some((fault) => !resultOf('code', fault))}
    >
      {LOCK_FAULTS.map((fault) => (
        <li key={fault}>
          <span aria-hidden="true">{text.faults[fault]}</span>
          {code === undefined ? (
            <span className="lock-cell" aria-hidden="true">
              ?
            </span>
          ) : (
            <Cell
              result={resultOf('code', fault)}
              label={`${text.rows.code}, ${text.faults[fault]}`}
              isWordy
              isOpen={opened === titleOf(fault)}
              onOpen={() => open(fault)}
            />
          )}
        </li>
      ))}
    </ul>
  );
}
