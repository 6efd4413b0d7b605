import type { ReactElement } from 'react';
import { formatClock, formatCount } from '../common/format.ts';
import { Named } from '../common/named.tsx';
import { TableHead } from '../common/table-head.tsx';
import { useProbe } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { REPLICATION_TEXT } from './text.ts';

/** Writes that a client was told had succeeded, and that no rightful master has. */
export function LostTray(): ReactElement {
  const text = useText(REPLICATION_TEXT);
  const { count = 0, writes = [] } = useProbe('lostWrites', {}) ?? {};
  return (
    <section className="lost-tray" aria-label={text.tray} data-tone={count > 0 ? 'fault' : 'plain'}>
      <header>
        <h2>{text.tray}</h2>
        {count > 0 && <b className="toned">{text.lostCount(count)}</b>}
      </header>
      {count === 0 ? (
        <p className="muted">{text.noneLost}</p>
      ) : (
        <div tabIndex={0}>
          <table>
            <TableHead columns={text.lostColumns} />
            <tbody>
              {writes.toReversed().map(({ command, client, node, acknowledgedMs }, index) => (
                <tr key={writes.length - index}>
                  <td title={command}>
                    <code>{command}</code>
                  </td>
                  <td>{client}</td>
                  <td>
                    <Named>{node}</Named>
                  </td>
                  <td>{formatClock(acknowledgedMs, 2)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {count > writes.length && (
            <p className="muted">{text.earlier(formatCount(count - writes.length))}</p>
          )}
        </div>
      )}
    </section>
  );
}
