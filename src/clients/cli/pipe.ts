import { toText } from '../../sim/bytes.ts';
import { SECOND } from '../../sim/time.ts';
import { encodeCommand } from '../../redis/protocol/encode.ts';
import { ReplyError } from '../../redis/protocol/reply.ts';
import { HUNG_UP } from './link.ts';
import { Failure, type Program } from '../program.ts';
import type { Shell } from './shell.ts';

const SILENCE_SECONDS = 30;

/** Sends its input as it is, then an ECHO: when that comes back, everything before it has been answered. */
export function* pipe(shell: Shell): Program {
  const { host, terminal } = shell;
  if (terminal.input === undefined)
    throw new Failure("--pipe reads a step's `input`. In the console, paste the commands instead.");
  const link = yield* shell.connect();
  const marker = host.random('pipe').hex(20);
  const silence = host.timer(() => {
    shell.print(`No replies for ${SILENCE_SECONDS} seconds: exiting.`, 'error');
    host.exit(1);
  });
  link.send(`${terminal.input}\r\n${encodeCommand(['ECHO', marker])}`);
  shell.print('All data transferred. Waiting for the last reply...');
  const counts = { errors: 0, replies: 0 };
  for (; ; counts.replies++) {
    silence.start(SILENCE_SECONDS * SECOND);
    const reply = yield* link.read();
    if (reply === marker) break;
    if (reply === HUNG_UP) throw new Failure('Error reading replies from server');
    if (!(reply instanceof ReplyError)) continue;
    shell.print(toText(reply.message), 'error');
    counts.errors++;
  }
  shell.print(`Last reply received from server.\nerrors: ${counts.errors}, replies: ${counts.replies}`);
  if (counts.errors > 0) throw new Failure();
}
