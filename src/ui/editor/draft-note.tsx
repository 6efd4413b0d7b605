import type { ReactElement } from 'react';
import { defineText, useText } from '../text/text.ts';
import './editor.css';

const TEXT = defineText({
  en: { about: 'This is your draft. It stays here if you close this window.', discard: 'Discard the draft' },
  zh: { about: '这是你的草稿，关闭此窗口后仍会保留。', discard: '丢弃草稿' },
});

/** Put it above the editor's text, so that Tab and Space from the text never discard the draft. */
export function DraftNote({ onDiscard }: { onDiscard: () => void }): ReactElement {
  const text = useText(TEXT);
  return (
    <p className="draft-note">
      {text.about}{' '}
      <button type="button" onClick={onDiscard}>
        {text.discard}
      </button>
    </p>
  );
}
