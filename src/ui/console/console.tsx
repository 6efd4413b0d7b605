import { type ReactElement, useState } from 'react';
import { useFollowEnd } from '../common/use-follow-end.ts';
import { useController, useFrame, useProbe, useTarget } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import './console.css';

const TEXT = defineText({
  en: {
    output: 'Console output',
    node: 'Node',
    command: 'Command',
    hint: 'Type any Redis command, such as INFO replication.',
  },
  zh: {
    output: '控制台输出',
    node: '节点',
    command: '命令',
    hint: '输入任意 Redis 命令，例如 INFO replication。',
  },
});

/** While time stands still, it is let run this long so that the reply can come. */
const REPLY_WAIT_MS = 20;

export function Console(): ReactElement {
  const text = useText(TEXT);
  const controller = useController();
  const target = useTarget();
  const nodes = useFrame((frame) => frame.members).filter(({ role }) => role !== 'client');
  const isPlaying = useFrame(({ playback }) => playback.state === 'playing');
  const entries = useProbe('console', {}) ?? [];
  const follow = useFollowEnd<HTMLDivElement>(entries.at(-1)?.id);
  const [line, setLine] = useState('');
  const node = target.role === 'client' ? nodes[0].name : target.name;
  const submit = async (): Promise<void> => {
    await controller.session.do({ run: line, node, client: 'console' });
    setLine('');
    if (!isPlaying) await controller.session.advance(REPLY_WAIT_MS);
  };
  return (
    <div className="console">
      <div {...follow} className="console-output" role="log" aria-label={text.output} tabIndex={0}>
        {entries.length === 0 && <p className="muted">{text.hint}</p>}
        {entries.map((entry) => (
          <pre key={entry.id} data-kind={entry.kind}>
            {entry.kind === 'input' ? `${entry.node}> ${entry.text}` : entry.text}
          </pre>
        ))}
      </div>
      <form onSubmit={(event) => (event.preventDefault(), line.trim() && controller.attempt(submit()))}>
        <select
          aria-label={text.node}
          value={node}
          onChange={({ target: { value } }) => controller.store.setState({ selected: value })}
        >
          {nodes.map(({ name }) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <input
          aria-label={text.command}
          value={line}
          spellCheck={false}
          autoCapitalize="off"
          onChange={(event) => setLine(event.target.value)}
        />
      </form>
    </div>
  );
}
