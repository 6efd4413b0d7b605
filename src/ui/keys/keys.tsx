import { type ReactElement, useState } from 'react';
import type { KeyRow } from '../../lab/probes/keys.ts';
import { formatBytes, formatDuration } from '../common/format.ts';
import { NodePicker, usePicked } from '../common/node-picker.tsx';
import { TableHead } from '../common/table-head.tsx';
import { useProbe } from '../state/hooks.ts';
import { isNode } from '../state/members.ts';
import { useText } from '../text/text.ts';
import { KEYS_TEXT } from './text.ts';
import './keys.css';

/** One node's keys and files. Looking touches none of them. */
export default function Keys(): ReactElement {
  const text = useText(KEYS_TEXT);
  const node = usePicked(isNode)?.name ?? '';
  const [pattern, setPattern] = useState('');
  const [opened, setOpened] = useState<{ key?: string; file?: string }>({});
  const keys = useProbe('keys', { node, pattern, opened: opened.key });
  const disk = useProbe('files', { node, opened: opened.file });
  const row = keys?.rows.find(({ id }) => id === opened.key);
  const lines = row ? keys?.lines : opened.file === undefined ? undefined : disk?.lines;
  const absence = keys && (keys.isUp ? (keys.keyCount > 0 ? text.noMatch : text.empty) : text.down);
  return (
    <div className="keys">
      <section className="keys-list" aria-label={text.keys}>
        <header>
          <NodePicker suits={isNode} shown={node} />
          <input
            className="field"
            type="search"
            aria-label={text.search}
            placeholder={text.search}
            value={pattern}
            onChange={({ target }) => setPattern(target.value)}
          />
          <span className="muted">{text.count(keys?.keyCount ?? 0)}</span>
        </header>
        <div tabIndex={0}>
          {keys?.rows.length === 0 ? (
            <p className="muted">{absence}</p>
          ) : (
            <KeyTable rows={keys?.rows ?? []} opened={opened.key} onOpen={(key) => setOpened({ key })} />
          )}
          {keys?.isPartial && <p className="muted">{text.partial}</p>}
        </div>
      </section>
      <section className="keys-disk">
        <h2>{text.disk}</h2>
        <ul>
          {disk?.files.map(({ name, sizeBytes, unsyncedBytes }) => (
            <li key={name}>
              <button aria-pressed={name === opened.file} onClick={() => setOpened({ file: name })}>
                <code>{name.split('/').at(-1)}</code>
                {unsyncedBytes > 0 && (
                  <span className="toned" data-tone="suspicion">
                    {text.unsynced(formatBytes(unsyncedBytes))}
                  </span>
                )}
                <span className="muted">{formatBytes(sizeBytes)}</span>
              </button>
            </li>
          ))}
        </ul>
        <section className="keys-contents" aria-label={text.contents} tabIndex={0}>
          {row && (
            <p className="muted">{`${row.type} · ${row.encoding} · ${text.length(row.length, row.type === 'string')}`}</p>
          )}
          {lines ? <pre>{lines.join('\n')}</pre> : <p className="muted">{text.pick}</p>}
        </section>
      </section>
    </div>
  );
}

function KeyTable({
  rows,
  opened,
  onOpen,
}: {
  rows: KeyRow[];
  opened: string | undefined;
  onOpen: (id: string) => void;
}): ReactElement {
  const text = useText(KEYS_TEXT);
  return (
    <table>
      <TableHead columns={text.columns} />
      <tbody>
        {rows.map(({ id, db, name, type, ttlMs, memoryBytes }) => (
          <tr key={id}>
            <td>
              <button aria-pressed={id === opened} onClick={() => onOpen(id)}>
                {db > 0 && <span className="muted">[{db}]&nbsp;</span>}
                <code>{name}</code>
              </button>
            </td>
            <td>{type}</td>
            <td>{ttlMs === undefined ? '–' : ttlMs < 0 ? text.expired : formatDuration(ttlMs)}</td>
            <td>{formatBytes(memoryBytes)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
