import { group } from 'd3';
import { type ReactElement, type ReactNode, useEffect, useState } from 'react';
import type { Starter } from '../../lessons/starters/starter.ts';
import { Icon } from '../common/icon.tsx';
import { Popup } from '../common/popup.tsx';
import { CodeEditor, type LineMark } from '../editor/code-editor.tsx';
import { useController, useFrame, useProbe } from '../state/hooks.ts';
import { usePreferences } from '../state/preferences.ts';
import { useKept } from '../storage/use-kept.ts';
import { useText } from '../text/text.ts';
import { Output, useWords } from './output.tsx';
import { CODE_TEXT } from './text.ts';
import '../actions/actions.css';

interface CodePaneProps {
  /** Where the scenario keeps the code: `app`, `locks` or `programs.NAME`. */
  place: string;
  /** The variant that has it, if the scenario itself does not. */
  variant?: string;
  label: string;
  /** In place of the label as a heading. */
  heading?: ReactNode;
  /** As the scenario has it. Without any, the first starter is offered. */
  code: string | undefined;
  /** The scenario has it, but the run is not using it. */
  isIdle?: boolean;
  starters: Record<string, Starter>;
  /** Takes it out of the scenario. Its text stays as a draft. */
  onRemove?: () => Promise<void>;
  /** Puts the code in the scenario. */
  onRun: (code: string) => Promise<void>;
}

const MOST_NAMES = 3;

/** An editor with its Run button and its output. What has been typed and not run is kept as a draft. */
export function CodePane(props: CodePaneProps): ReactElement {
  const { place, variant, label, heading, code, isIdle = false, starters, onRun, onRemove } = props;
  const text = useText(CODE_TEXT);
  const language = usePreferences((all) => all.language);
  const controller = useController();
  const offered = Object.values(starters);
  const given = code ?? offered[0].code[language];
  const [draft, setDraft] = useKept<string | undefined>(`code.draft.${place}`, undefined);
  const [replaced, setReplaced] = useKept<string | undefined>(`code.replaced.${place}`, undefined);
  const [isStarting, setStarting] = useState(false);
  const value = draft ?? given;
  const isRunning = value === code && !isIdle;
  const answer = useProbe('code', { place }, variant);
  // Until the probe answers for this code, it still gives its answer for the last, whose line numbers do not fit.
  const report = answer?.code === code ? answer : undefined;
  const replayedWaits = useProbe('codeWaits', report && !report.waits ? { place } : undefined, variant);
  const isReplayDue = useFrame((frame) => frame.isReplayDue);
  const current = isRunning ? report : undefined;
  const errors = current?.errors ?? [];
  const words = useWords();

  const edit = (edited: string): void => setDraft(edited === given ? undefined : edited);
  const replace = (other: string): void => {
    const isStarter = offered.some((starter) => Object.values(starter.code).includes(value));
    if (!isStarter && value !== other) setReplaced(value);
    edit(other);
  };
  const run = async (): Promise<void> => {
    controller.consent.allowToRun(value);
    setStarting(true);
    await onRun(value).finally(() => setStarting(false));
  };
  // The draft is let go only once the scenario has it, so nothing is lost if the run is refused.
  useEffect(() => {
    if (draft === code) setDraft(undefined);
  }, [draft, code, setDraft]);

  const known = current && (current.waits ?? (isReplayDue ? undefined : replayedWaits));
  const waits = [...group(known ?? [], ({ line }) => line)].map(([line, all]) => {
    const names = all.slice(0, MOST_NAMES).map(({ process }) => process);
    const others = all.length > MOST_NAMES ? ` ${text.more(all.length - MOST_NAMES)}` : '';
    return { line, names: names.join(', ') + others };
  });
  const marks: LineMark[] = [
    ...waits.map(({ line, names }) => ({ line, kind: 'waiting' as const, text: text.waits(names) })),
    ...errors.flatMap((error) =>
      error.line ? { line: error.line, kind: 'error' as const, text: words(error) } : [],
    ),
  ];
  return (
    <section className="code-pane" aria-label={label}>
      <header>
        {heading ?? <h3>{label}</h3>}
        <span className="muted" role="status">
          {!isRunning && text.notRun}
        </span>
        <Popup label={text.starters}>
          {(close) => (
            <div className="offer-group" onClick={close}>
              {offered.map((starter) => (
                <button key={starter.title.en} onClick={() => replace(starter.code[language])}>
                  {starter.title[language]}
                </button>
              ))}
              {value !== given && <button onClick={() => replace(given)}>{text.discard}</button>}
              {replaced !== undefined && replaced !== value && (
                <button onClick={() => replace(replaced)}>{text.undo}</button>
              )}
              {onRemove && (
                <button onClick={() => void onRemove().then(() => setDraft(value))}>
                  {text.remove(label)}
                </button>
              )}
            </div>
          )}
        </Popup>
        <button
          className={isRunning ? 'button' : 'button primary'}
          aria-busy={isStarting}
          title="Ctrl+Enter"
          disabled={value.trim() === ''}
          onClick={() => void run()}
        >
          <Icon name="play" />
          {text.run}
        </button>
      </header>
      <CodeEditor
        key={place}
        language="javascript"
        label={text.code(label)}
        value={value}
        marks={marks}
        onChange={edit}
        onRun={() => void run()}
      />
      <p className="visually-hidden">{waits.map(({ line, names }) => text.waitsAt(names, line)).join(' ')}</p>
      <Output lines={report?.output ?? []} isCut={report?.isOutputCut ?? false} />
    </section>
  );
}
