import {
  type ClipboardEvent,
  type KeyboardEvent,
  type ReactElement,
  type RefObject,
  useEffect,
  useRef,
} from 'react';
import type { CommandHelp } from '../../lab/probes/console/commands.ts';
import { useKept } from '../storage/use-kept.ts';
import { useText } from '../text/text.ts';
import { commandOf, completionsOf, hintFor } from './hints.ts';
import { commandsIn } from './paste.ts';
import { CONSOLE_TEXT } from './text.ts';
import { KEPT_AS, LONGEST_EDITABLE, useTypist } from './typist.ts';

interface CommandLineProps {
  prompt: string;
  commands: readonly CommandHelp[];
  inputRef: RefObject<HTMLTextAreaElement | null>;
}

/** The lines that Tab or the arrow keys step through, and which of them is shown. */
interface Walk {
  through: 'completions' | 'history';
  lines: string[];
  index: number;
}

/** The prompt and what is being typed after it. */
export function CommandLine({ prompt, commands, inputRef }: CommandLineProps): ReactElement {
  const text = useText(CONSOLE_TEXT);
  const typist = useTypist();
  const [line, setLine] = useKept(KEPT_AS.draft, '');
  const walk = useRef<Walk>(undefined);
  // A draft that is brought back goes on from its end.
  useEffect(() => inputRef.current?.setSelectionRange(LONGEST_EDITABLE, LONGEST_EDITABLE), [inputRef]);
  const type = (next: string): void => {
    walk.current = undefined;
    setLine(next);
  };
  const submit = (typed: string): void => {
    typist.submit(commandsIn(typed));
    type('');
  };
  /** The typed line comes last among the choices. False when there is nowhere to go. */
  const step = (through: Walk['through'], choices: string[], by: number): boolean => {
    const current =
      walk.current?.through === through && walk.current.lines[walk.current.index] === line
        ? walk.current
        : { through, lines: [...choices, line], index: choices.length };
    const { length } = current.lines;
    const index = through === 'completions' ? (current.index + by) % length : current.index + by;
    if (length === 1 || index < 0 || index >= length) return false;
    walk.current = { ...current, index };
    setLine(current.lines[index]);
    return true;
  };
  const handle = ({
    key,
    ctrlKey,
    shiftKey,
    currentTarget: field,
  }: KeyboardEvent<HTMLTextAreaElement>): boolean => {
    const { history } = typist;
    if (key === 'Tab') return !shiftKey && step('completions', completionsOf(line, commands), 1);
    if (key === 'ArrowUp' || key === 'ArrowDown') return step('history', history, key === 'ArrowUp' ? -1 : 1);
    if (key === 'Enter' && !shiftKey) submit(line);
    else if (ctrlKey && key === 'l') typist.clear();
    else if (ctrlKey && key === 'c' && field.selectionStart === field.selectionEnd) {
      typist.interrupt();
      type('');
    } else return false;
    return true;
  };
  const onPaste = (event: ClipboardEvent<HTMLTextAreaElement>): void => {
    const pasted = event.clipboardData.getData('text');
    if (pasted.length <= LONGEST_EDITABLE && !/[\r\n]/.test(pasted.trim())) return;
    const { selectionStart, selectionEnd } = event.currentTarget;
    event.preventDefault();
    submit(line.slice(0, selectionStart) + pasted + line.slice(selectionEnd));
  };
  return (
    <>
      <div className="console-line">
        <pre aria-hidden="true">
          <b>{prompt}</b>
          <span className="console-typed">{line}</span>
          <span className="muted">{hintFor(line, commands) || ' '}</span>
        </pre>
        <textarea
          ref={inputRef}
          aria-label={text.command}
          aria-description={prompt}
          rows={1}
          value={line}
          style={{ textIndent: `${prompt.length}ch` }}
          spellCheck={false}
          autoCapitalize="off"
          autoCorrect="off"
          enterKeyHint="send"
          onChange={({ target }) => type(target.value)}
          onKeyDown={(event) => !event.nativeEvent.isComposing && handle(event) && event.preventDefault()}
          onPaste={onPaste}
        />
      </div>
      <p className="console-summary muted">{commandOf(line, commands)?.summary}</p>
    </>
  );
}
