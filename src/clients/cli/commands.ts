import { type Bytes, toText } from '../../sim/bytes.ts';
import { splitWords } from '../../redis/protocol/quoting.ts';
import { Push, type Reply, ReplyError } from '../../redis/protocol/reply.ts';
import { redirectOf } from '../library/redirect.ts';
import { labelOf } from '../library/request.ts';
import { MOST_REDIRECTS, redirectNotice } from './connection-state.ts';
import { formatRaw, formatReply } from './format-reply.ts';
import { HUNG_UP, type Link } from './link.ts';
import { Failure, type Program } from '../program.ts';
import type { Shell } from './shell.ts';

const READING_MESSAGES = 'Reading messages... (press Ctrl-C to quit)';

/** Sends the command on its command line, or else one for each line of its input. */
export function* sendCommands(shell: Shell): Program {
  const { options, terminal } = shell;
  const repeats = options.number('-r') ?? 1;
  const link = yield* shell.connect(shell.address, repeats === 1 ? 'operator' : 'client');
  const sender = new CommandSender(shell, link);
  if (options.words.length === 0) return yield* sender.readAndSend();
  const args = options.has('-x') ? [...options.words, terminal.input ?? ''] : options.words;
  for (let left = repeats; left !== 0; left--) {
    yield* sender.send(args);
    if (options.has('-i')) yield* shell.sleep(1000 * Number(options.number('-i')));
  }
}

class CommandSender {
  constructor(
    private readonly shell: Shell,
    private link: Link,
  ) {}

  *readAndSend(): Program {
    const { shell } = this;
    for (;;) {
      const isTyped = shell.terminal.input === undefined;
      const line = yield* shell.readLine(isTyped ? this.link.state.promptAt(labelOf(this.link.address)) : '');
      if (line === undefined || /^\s*(quit|exit)\s*$/i.test(line)) return;
      const args = splitWords(line);
      if (!args) shell.print('Invalid argument(s)', 'error');
      else if (args.length > 0) yield* this.send(args);
    }
  }

  *send(args: readonly Bytes[]): Program {
    const { shell } = this;
    if (this.link.isClosed) this.link = yield* shell.connect(this.link.address, 'operator');
    let reply = yield* this.followed(args);
    // Invalidations may come before the reply.
    while (reply instanceof Push && !/subscribe$/i.test(args[0])) {
      this.show(reply, args);
      reply = yield* this.link.read();
    }
    if (reply === HUNG_UP && /^shutdown$/i.test(args[0])) return;
    const { isSubscribed, isMonitoring } = this.link.state;
    if (isSubscribed && !shell.options.has('--raw')) shell.print(READING_MESSAGES);
    this.show(reply, args);
    if (!isSubscribed && !isMonitoring) return;
    shell.terminal.noteListening();
    for (;;) this.show(yield* this.link.read(), args);
  }

  private *followed(args: readonly Bytes[]): Program<Reply> {
    const { shell } = this;
    for (let hops = 0; ; hops++) {
      const reply = yield* this.link.call(args);
      const redirect =
        shell.options.has('-c') && hops < MOST_REDIRECTS && redirectOf(reply, this.link.address);
      if (!redirect) return reply;
      if (shell.options.words.length === 0) shell.print(redirectNotice(redirect));
      this.link.close();
      this.link = yield* shell.connect(redirect.address, 'operator');
      if (redirect.code === 'ASK') yield* this.link.call(['ASKING']);
    }
  }

  private show(reply: Reply, args: readonly Bytes[]): void {
    const { shell } = this;
    const isError = reply instanceof ReplyError;
    if (reply === HUNG_UP) throw new Failure(`Error: ${HUNG_UP.message}`);
    if (isError && shell.options.has('-e')) throw new Failure(toText(reply.message));
    const text = shell.options.has('--raw')
      ? formatRaw(reply)
      : formatReply(reply, args.slice(0, 2).join(' '));
    shell.print(text, isError ? 'error' : 'output');
  }
}
