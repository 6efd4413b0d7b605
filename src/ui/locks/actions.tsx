import type { ReactElement } from 'react';
import type { LockKind } from '../../clients/locks/locks.ts';
import type { LockProgram } from '../../lab/probes/locks.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { ActionButton } from '../actions/action-button.tsx';
import { ViewButton } from '../code/view-button.tsx';
import { Popup } from '../common/popup.tsx';
import { useController, useFrame, useLab, useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { ACTION_TEXT } from './action-text.ts';
import { changeLock, type LockChanges } from './change-lock.ts';
import { LOCKS_TEXT } from './text.ts';
import '../actions/actions.css';

const REMEDIES = {
  none: { kind: 'lua', fencing: 'none' },
  fencing: { kind: 'lua', fencing: 'sequence' },
  watchdog: { kind: 'watchdog', fencing: 'none' },
  redlock: { kind: 'redlock', fencing: 'none' },
} as const;
const OTHER_KINDS = [
  'none',
  'setnx',
  'setnx-expire',
  'set-nx-ex',
  'get-del',
  'reentrant',
  'read-write',
  'fair',
] as const;
/** Sharing and queueing take more than two workers to show. */
const LEAST_WORKERS: Partial<Record<LockKind, number>> = { 'read-write': 3, fair: 4 };
/** A freeze outlasts the lease by this many times a job's length, which is enough for the next holder to finish. */
const FREEZE_BEYOND_LEASE = 1.3;
const CLOCK_JUMP_LEASES = 10;

/** What can be done to the holder. With only readers, there is no write to stop before. */
function holderFaultsOf({ settings }: LockProgram): Record<'freeze' | 'slow' | 'kill', Action> {
  const { leaseMs, workMs, isReader } = settings;
  const holder = { breakpoint: 'any', before: isReader ? 'reread' : 'write', atOnce: true } as const;
  return {
    freeze: { ...holder, do: 'pause', for: Math.ceil(leaseMs + FREEZE_BEYOND_LEASE * workMs) },
    slow: { ...holder, do: 'delay', for: Math.ceil(leaseMs + (FREEZE_BEYOND_LEASE - 1) * workMs) },
    kill: { ...holder, do: 'kill', for: Math.ceil(3 * leaseMs) },
  };
}

export default function LockActions(): ReactElement | null {
  const text = useText(ACTION_TEXT);
  const controller = useController();
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  const isCodeView = useLab(({ view }) => view === 'lock-code');
  const program = useProbe('locks', {});
  if (!program) return null;
  const { freeze, slow, kill } = holderFaultsOf(program);
  const masters = program.state.copies.filter(({ isRightful, role }) => isRightful && role === 'master');
  const server = (masters.find(({ owners }) => owners.length > 0) ?? masters.at(0))?.node;
  const faults: [string[], Action][] = [
    [text.slow, slow],
    [text.kill, kill],
  ];
  if (server)
    faults.push(
      [text.restart(server), { restart: server, wipe: true }],
      [
        text.clock(server),
        { shiftClock: server, by: Math.ceil(CLOCK_JUMP_LEASES * program.settings.leaseMs) },
      ],
    );
  return (
    <>
      <ActionButton className="button primary" data-tone="fault" onClick={() => controller.act(freeze)}>
        {text.freeze}
      </ActionButton>
      {!isLesson && !isCodeView && <Remedy program={program} />}
      {isCodeView && program.settings.kind === 'code' && (
        <ViewButton label="table" opens={{ view: 'lock-table', hasDetails: true }} />
      )}
      <ViewButton
        label={isCodeView ? 'picture' : 'write'}
        opens={{ view: isCodeView ? 'locks' : 'lock-code' }}
      />
      <Popup label={text.more}>
        {(close) => (
          <div className="offer-group">
            {faults.map(([[name, note], action]) => (
              <button key={name} onClick={() => (close(), controller.act(action))}>
                <b>{name}</b> <span className="muted">{note}</span>
              </button>
            ))}
          </div>
        )}
      </Popup>
    </>
  );
}

/** Each choice replays the run, so that the same faults meet the new lock. */
function Remedy({ program: { settings, state } }: { program: LockProgram }): ReactElement {
  const text = useText(ACTION_TEXT);
  const { kinds } = useText(LOCKS_TEXT);
  const controller = useController();
  const groups: [name: string, note: string, changes: LockChanges][][] = [
    Object.entries(REMEDIES).map(([id, changes]) => {
      const [name, note] = text.remedies[id as keyof typeof REMEDIES];
      return [name, note, { ...changes, fenceReads: undefined }];
    }),
    OTHER_KINDS.map((kind) => [
      kinds[kind],
      text.kinds[kind],
      { kind, fencing: 'none', workers: Math.max(state.workers.length, LEAST_WORKERS[kind] ?? 1) },
    ]),
  ];
  return (
    <Popup label={text.remedy}>
      {(close) =>
        groups.map((choices, index) => (
          <div key={index} className="offer-group lock-remedies">
            {choices.map(([name, note, changes]) => (
              <button
                key={name}
                aria-pressed={changes.kind === settings.kind && changes.fencing === settings.fencing}
                onClick={() => (close(), controller.attempt(changeLock(controller, changes)))}
              >
                <b>{name}</b> <span className="muted">{note}</span>
              </button>
            ))}
          </div>
        ))
      }
    </Popup>
  );
}
