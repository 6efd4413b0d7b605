import { type ReactElement, useState } from 'react';
import { useText } from '../text/text.ts';
import { SHARE_TEXT } from './text.ts';
import './share.css';

export function Copyable({ label, value }: { label: string; value: string }): ReactElement {
  const text = useText(SHARE_TEXT);
  const [isCopied, setCopied] = useState(false);
  const copy = (): void =>
    void navigator.clipboard?.writeText(value).then(
      () => setCopied(true),
      () => {},
    );
  return (
    <div className="share-copyable">
      <label>
        <b>{label}</b>
        <textarea
          className="field"
          readOnly
          wrap="off"
          rows={value.split('\n').length}
          value={value}
          onFocus={({ target }) => target.select()}
        />
      </label>
      <button type="button" className="button" onClick={copy} onBlur={() => setCopied(false)}>
        {isCopied ? text.copied : text.copy}
      </button>
    </div>
  );
}
