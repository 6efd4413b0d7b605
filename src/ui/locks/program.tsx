import { type ReactElement } from 'react';
import type { Line } from '../../clients/locks/lock.ts';
import type { LockProgram } from '../../lab/probes/locks.ts';
import { ActionButton } from '../actions/action-button.tsx';
import { formatStep } from '../common/format.ts';
import { useController, useLab } from '../state/hooks.ts';
import { useKept } from '../storage/use-kept.ts';
import { useText } from '../text/text.ts';
import { workerColour } from './colours.ts';
import { PROGRAM_TEXT } from './program-text.ts';

const ANYONE = 'any';
/** How many leases each fault lasts. A freeze outlasts even a lease that has just been renewed. */
const LENGTHS = { pause: 4 / 3, delay: 2 / 3, kill: undefined };

/** The workers' program, with who is on which line. Any line takes a breakpoint. */
export function Program({ program }: { program: LockProgram }): ReactElement {
  const text = useText(PROGRAM_TEXT);
  const controller = useController();
  const isRedlock = program.settings.kind === 'redlock';
  const { workers, breakpoints } = program.state;
  const who = useLab(({ selected }) => workers.find(({ name }) => name === selected)?.name ?? ANYONE);
  const model = workers.find(({ name }) => name === who) ?? workers[0];
  const listing = program.listings[model.name];
  const [wanted, setWanted] = useKept<Line>('locks.line', 'write');
  const line = wanted in listing ? wanted : 'work';
  const script = program.scripts[/^EVAL \$(\w+)/.exec(listing[line] ?? '')?.[1] ?? ''];
  const armed = breakpoints.find(({ breakpoint, before }) => breakpoint === who && before === line);
  return (
    <section className="lock-program" aria-label={text.program}>
      <ol>
        {(Object.entries(listing) as [Line, string][]).map(([each, command]) => (
          <li key={each}>
            <button aria-pressed={each === line} onClick={() => setWanted(each)}>
              <span className="lock-cursors">
                {breakpoints.some(({ before }) => before === each) && (
                  <i role="img" aria-label={text.armed} />
                )}
                {workers.map(
                  ({ name, line: at, phase, isReader }) =>
                    at === each &&
                    isReader === model.isReader && (
                      <b key={name} data-dead={phase === 'down'} style={{ background: workerColour(name) }}>
                        {name}
                      </b>
                    ),
                )}
              </span>
              {command ? <code>{command}</code> : <span className="muted">{text.notes[each]}</span>}
            </button>
          </li>
        ))}
      </ol>
      <div className="lock-note" tabIndex={script ? 0 : undefined}>
        {listing[line] && (
          <p className="muted">
            {text.notes[line]} {isRedlock && listing[line].includes(' lock ') && text.everyMaster}
          </p>
        )}
        {script && <pre>{script}</pre>}
      </div>
      <div className="lock-trap">
        <select
          className="field"
          aria-label={text.who}
          value={who}
          onChange={({ target }) =>
            controller.store.setState({ selected: target.value === ANYONE ? undefined : target.value })
          }
        >
          <option value={ANYONE}>{text.anyone}</option>
          {workers.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <span>{text.before(line)}</span>
        <div>
          {(['pause', 'delay', 'kill'] as const).map((effect) => {
            const leases = LENGTHS[effect];
            const isArmed = armed?.do === effect;
            const action = isArmed
              ? { breakpoint: who, do: 'clear' as const }
              : {
                  breakpoint: who,
                  before: line,
                  do: effect,
                  ...(leases && { for: Math.ceil(leases * program.settings.leaseMs) }),
                };
            return (
              <ActionButton
                key={effect}
                className={effect === 'pause' && !armed ? 'button primary' : 'button'}
                aria-pressed={isArmed}
                title={formatStep(action)}
                onClick={() => controller.act(action)}
              >
                {text.effects[effect]}
              </ActionButton>
            );
          })}
        </div>
      </div>
    </section>
  );
}
