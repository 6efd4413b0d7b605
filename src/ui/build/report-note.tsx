import type { ReactElement } from 'react';
import { RefusalNote } from '../actions/refusal-note.tsx';
import { REFUSAL_TEXT } from '../actions/refusal-text.ts';
import { Icon } from '../common/icon.tsx';
import { useText } from '../text/text.ts';
import type { Builder } from './use-builder.ts';

/** Why the last move did nothing, or what it did that no caption tells. */
export function ReportNote({
  builder: { site, report, make, dismiss },
}: {
  builder: Builder;
}): ReactElement | undefined {
  const label = useText(REFUSAL_TEXT).dismiss;
  const { refusal, news, fallback } = report ?? {};
  if (!refusal && !news) return undefined;
  return (
    <div
      className="build-control build-note panel"
      data-side="bottom"
      data-tone={refusal ? 'suspicion' : 'recovery'}
    >
      <div>
        {refusal ? <RefusalNote refusal={refusal} /> : <p role="status">{news}</p>}
        {fallback && (
          <>
            <p>{fallback.sentence}</p>
            <button className="button primary" data-tone="plain" onClick={() => make(fallback)}>
              {site.text.startFromKeys}
            </button>
          </>
        )}
      </div>
      <button className="button quiet icon-only" aria-label={label} onClick={dismiss}>
        <Icon name="kill" />
      </button>
    </div>
  );
}
