import type { ReactElement } from 'react';
import { formatCount } from '../common/format.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { REPLICATION_TEXT } from './text.ts';

export function LostTray(): ReactElement {
  const text = useText(REPLICATION_TEXT);
  const count = useFrame((frame) => frame.lostWrites);
  return (
    <section className="lost-tray" aria-label={text.tray} data-tone={count > 0 ? 'fault' : 'plain'}>
      <header>
        <h2>{text.tray}</h2>
        {count > 0 && <b className="toned">{text.lostCount(formatCount(count))}</b>}
      </header>
      {count === 0 && <p className="muted">{text.noneLost}</p>}
    </section>
  );
}
