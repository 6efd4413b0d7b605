import { type ReactElement, useLayoutEffect, useRef, useState } from 'react';
import { useStore } from 'zustand';
import { useShallow } from 'zustand/shallow';
import type { EngineName } from '../../shared/engines.ts';
import type { CommandHelp } from '../../lab/probes/console/commands.ts';
import type { ConsoleScreen, ConsoleStatus } from '../../lab/probes/console/screen.ts';
import { firstFew } from '../common/format.ts';
import { NodePicker, usePicked } from '../common/node-picker.tsx';
import { useController, useFrame, useProbe } from '../state/hooks.ts';
import { isNode } from '../state/members.ts';
import { useKept } from '../storage/use-kept.ts';
import { useText } from '../text/text.ts';
import { CommandLine } from './command-line.tsx';
import { ElsewhereHint } from './elsewhere-hint.tsx';
import { CONSOLE_TEXT } from './text.ts';
import { KEPT_AS, type TypistState, useTypist } from './typist.ts';
import './console.css';

/** A longer question gets a line of its own. */
const LONGEST_PROMPT = 34;
const NO_COMMANDS: CommandHelp[] = [];

function useCommands(engine: EngineName | undefined, isSentinel: boolean): CommandHelp[] {
  const [known, setKnown] = useState<EngineName>();
  const tables = useProbe('commands', engine === known ? undefined : { engine });
  if (tables && tables.engine !== known) setKnown(tables.engine);
  return tables?.[isSentinel ? 'sentinel' : 'server'] ?? NO_COMMANDS;
}

/** The lab's output, with the page's own notes in their places. */
function rowsOf(screen: ConsoleScreen | undefined, { notes, clearedId }: TypistState): ReactElement[] {
  const blocks = (screen?.blocks ?? []).filter(({ lastId }) => lastId > clearedId);
  const clients = [...new Set(blocks.flatMap(({ client }) => client ?? []))];
  return [
    ...blocks.map((block) => ({ ...block, key: `${block.id}`, order: block.id })),
    ...notes.map((note, index) => ({
      ...note,
      client: undefined,
      refused: undefined,
      key: `note${index}`,
      order: note.afterId + 0.5,
    })),
  ]
    .sort((a, b) => a.order - b.order)
    .flatMap(({ key, kind, text, client, refused }) => [
      kind === 'unknownAddress' ? (
        <AddressHint key={key} address={text.trim()} />
      ) : client ? (
        <div key={key} className="console-guest" data-filled={clients.indexOf(client) % 2 === 0}>
          <b>{client}</b>
          <pre data-kind={kind}>{text}</pre>
        </div>
      ) : (
        <pre key={key} data-kind={kind}>
          {text}
        </pre>
      ),
      ...(refused ? [<ElsewhereHint key={`${key} elsewhere`} {...refused} />] : []),
    ]);
}

function AddressHint({ address }: { address: string }): ReactElement {
  const text = useText(CONSOLE_TEXT);
  const names = useFrame(
    useShallow(({ members }) => firstFew(members.filter(isNode).map(({ name }) => name))),
  );
  const example = useFrame(({ members }) => members.find(isNode)?.address ?? '');
  return <p className="console-hint">{text.unknownAddress(address, names, example)}</p>;
}

/** redis-cli, connected to the selected node. */
export function Console(): ReactElement {
  const text = useText(CONSOLE_TEXT);
  const typist = useTypist();
  const local = useStore(typist.store);
  const [isFollowing, setFollowing] = useKept(KEPT_AS.follows, true);
  const isCluster = useFrame((frame) => frame.scenario.topology.mode === 'cluster');
  const { name: node, address, role, engine } = usePicked(isNode) ?? { name: '', address: '' };
  const screen = useProbe('console', {});
  const commands = useCommands(engine, role === 'sentinel');
  const question = screen?.status.question;
  const prompt = question ?? screen?.status.prompts[node] ?? `${node}:${address.split(':').at(-1)}> `;
  useLayoutEffect(() => screen && typist.see({ screen, node, prompt, commands, text }));
  useLayoutEffect(() => () => typist.leave(), [typist]);
  const inputRef = useRef<HTMLTextAreaElement>(null);
  const rows = rowsOf(screen, local);
  const outputRef = useRef<HTMLDivElement>(null);
  // Typing brings the end back into view, as in a terminal.
  useLayoutEffect(() => {
    outputRef.current?.scrollTo({ top: 0 });
  }, [local.submitCount]);
  const isOwnLine = prompt.length > LONGEST_PROMPT;
  return (
    <div className="console">
      <div
        ref={outputRef}
        className="console-output"
        role="log"
        aria-label={text.output}
        aria-busy={screen?.status.activity === 'running'}
        // It takes the focus so that it can be scrolled by keyboard, and an empty one has nothing to scroll.
        tabIndex={rows.length > 0 ? 0 : undefined}
        onPointerUp={({ pointerType }) =>
          pointerType === 'mouse' && getSelection()?.isCollapsed && inputRef.current?.focus()
        }
      >
        <div>
          {rows.length === 0 && <p className="muted">{text.welcome}</p>}
          {rows}
          {isOwnLine && <pre data-kind="input">{prompt}</pre>}
        </div>
      </div>
      {screen && <Activity status={screen.status} queuedCount={local.queue.length} />}
      <CommandLine prompt={isOwnLine ? '' : prompt} commands={commands} inputRef={inputRef} />
      <div className="console-settings">
        <label>
          {text.node}
          <NodePicker suits={isNode} shown={node} />
        </label>
        {isCluster && (
          <label>
            <input
              type="checkbox"
              checked={isFollowing}
              onChange={({ target: { checked } }) => setFollowing(checked)}
            />
            {text.follow}
          </label>
        )}
      </div>
    </div>
  );
}

function Activity({
  status: { activity, question },
  queuedCount,
}: {
  status: ConsoleStatus;
  queuedCount: number;
}): ReactElement | null {
  const text = useText(CONSOLE_TEXT);
  const controller = useController();
  const typist = useTypist();
  const isPaused = useFrame(({ playback }) => playback.state !== 'playing');
  if (!activity && question === undefined) return null;
  return (
    <div className="console-activity">
      <span>
        {activity && text[activity]} {queuedCount > 0 && text.queued(queuedCount)}
      </span>
      {isPaused && activity && (
        <button className="button" onClick={() => controller.attempt(controller.session.play())}>
          {text.play}
        </button>
      )}
      <button className="button" title="Ctrl-C" onClick={() => typist.interrupt()}>
        {text.interrupt}
      </button>
    </div>
  );
}
