import { type ReactElement, type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { defineText, useText } from '../text/text.ts';
import './overlays.css';

const TEXT = defineText({ en: { cancel: 'Cancel', close: 'Close' }, zh: { cancel: '取消', close: '关闭' } });

interface DialogProps {
  title: string;
  /** Without these two, it has only a button that closes it. */
  submitLabel?: string;
  isWide?: boolean;
  /** What went wrong with something other than submitting. */
  problem?: string;
  /** If it rejects, the dialog stays open and shows why. If it gives `false`, the dialog only stays open. */
  onSubmit?: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** A modal form, open for as long as it is mounted. */
export function Dialog({
  title,
  submitLabel,
  isWide,
  problem,
  onSubmit,
  onClose,
  children,
}: DialogProps): ReactElement {
  const text = useText(TEXT);
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [refusal, setRefusal] = useState<string>();
  const [isSubmitting, setSubmitting] = useState(false);
  useEffect(() => ref.current?.showModal(), []);
  const close = (): void => ref.current?.close();
  return (
    <dialog ref={ref} className="dialog panel" data-wide={isWide} aria-labelledby={titleId} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!onSubmit || isSubmitting) return;
          setSubmitting(true);
          setRefusal(undefined);
          void onSubmit()
            .then(
              (result) => result === false || close(),
              (error: Error) => setRefusal(error.message),
            )
            .finally(() => setSubmitting(false));
        }}
      >
        <h2 id={titleId}>{title}</h2>
        {children}
        {(refusal ?? problem) && (
          <pre className="dialog-problem" role="alert">
            {refusal ?? problem}
          </pre>
        )}
        <div className="dialog-buttons">
          {isSubmitting && <progress aria-label={submitLabel} />}
          <button type="button" className="button" onClick={close}>
            {onSubmit ? text.cancel : text.close}
          </button>
          {onSubmit && <button className="button primary">{submitLabel}</button>}
        </div>
      </form>
    </dialog>
  );
}
