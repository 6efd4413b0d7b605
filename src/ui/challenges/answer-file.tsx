import { type ReactElement, useState } from 'react';
import { ANSWER_TOO_LONG, LARGEST_ANSWER_BYTES } from '../../shared/challenges.ts';
import { FileButton } from '../common/file-button.tsx';
import { download } from '../share/download.ts';
import { useController } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { CHALLENGE_TEXT } from './text.ts';
import { useAttempt, useAttemptState } from './use-attempt.ts';

/** The answer as the file that a student hands in. */
export function AnswerFile({ name = 'challenge' }: { name?: string }): ReactElement {
  const text = useText(CHALLENGE_TEXT);
  const { session, consent } = useController();
  const attempt = useAttempt();
  const answer = useAttemptState((state) => state.answer);
  const isUnreadable = useAttemptState(({ reading }) => !reading.fields);
  const [isOpen, setOpen] = useState(isUnreadable);
  const open = async (file: File): Promise<void> => {
    if (file.size > LARGEST_ANSWER_BYTES) throw new Error(ANSWER_TOO_LONG);
    attempt.replace(await session.decodeFile(new Uint8Array(await file.arrayBuffer())));
  };
  return (
    <details
      className="challenge-file"
      open={isOpen}
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
    >
      <summary>{text.asFile}</summary>
      <textarea
        className="field"
        aria-label={text.asYaml}
        placeholder={text.yamlPlaceholder}
        rows={Math.min(14, Math.max(3, answer.split('\n').length))}
        wrap="off"
        autoCapitalize="off"
        spellCheck={false}
        value={answer}
        onChange={({ target }) => (consent.vouchFor(target.value), attempt.write(target.value))}
      />
      <div className="challenge-buttons">
        <button className="button" onClick={() => download(`${name}-answer.yaml`, answer || '{}\n')}>
          {text.download}
        </button>
        <FileButton label={text.openAnswer} onFile={(file) => attempt.reportFailureOf(open(file))} />
        <button className="button" disabled={answer === ''} onClick={() => attempt.replace('')}>
          {text.reset}
        </button>
      </div>
    </details>
  );
}
