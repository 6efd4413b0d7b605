import type { ReactElement } from 'react';
import type { BackgroundSave } from '../../lab/probes/files.ts';
import { formatBytes } from '../common/format.ts';
import { useText } from '../text/text.ts';
import { KEYS_TEXT } from './text.ts';

/** How far a background save has got, and the memory that it has cost, on the scale of the server's own. */
export function SaveMeters({ save }: { save: BackgroundSave | undefined }): ReactElement {
  const text = useText(KEYS_TEXT).save;
  const scaleBytes = save ? Math.max(save.usedBytes, save.copiedBytes) : 0;
  return (
    <section>
      <h2>{text.title}</h2>
      {save ? (
        <>
          <Meter
            kind="progress"
            label={text.written}
            figure={text.keys(save.keysWritten, save.keyCount)}
            share={save.keysWritten / Math.max(1, save.keyCount)}
          />
          <Meter
            kind="used"
            label={text.used}
            figure={formatBytes(save.usedBytes)}
            share={save.usedBytes / scaleBytes}
          />
          <Meter
            kind="copied"
            label={text.copied}
            figure={formatBytes(save.copiedBytes)}
            share={save.copiedBytes / scaleBytes}
          />
        </>
      ) : (
        <p className="muted">{text.none}</p>
      )}
    </section>
  );
}

interface MeterProps {
  kind: 'progress' | 'used' | 'copied';
  label: string;
  figure: string;
  share: number;
}

function Meter({ kind, label, figure, share }: MeterProps): ReactElement {
  return (
    <p className="keys-meter" data-kind={kind}>
      <span>{label}</span> <b>{figure}</b>
      <i aria-hidden>
        <i style={{ width: `${share * 100}%` }} />
      </i>
    </p>
  );
}
