import { encodeOrRefuse } from '../protocol/encode.ts';
import { Encoded, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client, Transaction, Wait } from '../server/client.ts';
import { call, record } from '../server/dispatch.ts';

/** One EXEC. It runs straight through, unless a long script among its commands has to be waited for. */
export class Execution {
  private doneCount = 0;
  /** Each is encoded at once: HELLO may change the protocol half way. */
  private readonly replies: Encoded[] = [];
  private readonly mustNotWait: boolean;
  private readonly startNs: number;

  constructor(
    private readonly client: Client,
    private readonly queued: Transaction['queued'],
  ) {
    this.mustNotWait = client.mustNotWait;
    this.startNs = client.clockNs;
  }

  start(): Reply | undefined {
    this.client.mustNotWait = true;
    const reply = this.runRest();
    this.client.replicateAs();
    return reply;
  }

  private runRest(): Reply | undefined {
    const { client, queued } = this;
    while (this.doneCount < queued.length) {
      const { command, args } = queued[this.doneCount];
      // The user's rights may have shrunk since the command was queued.
      const refusal = client.server.gates.get('acl')?.(client, command, args, command.flags);
      const reply = refusal instanceof ReplyError ? refusal : call(client, command, args);
      if (client.wait) return this.waitFor(client.wait);
      this.add(reply);
    }
    client.mustNotWait = this.mustNotWait;
    return new Encoded(encodeOrRefuse(this.replies, client.protocol));
  }

  private add(reply: Reply | undefined): void {
    this.replies.push(new Encoded(reply === undefined ? '' : encodeOrRefuse(reply, this.client.protocol)));
    this.doneCount++;
  }

  private waitFor(wait: Wait): undefined {
    const { client } = this;
    const { server } = client;
    const { command, args } = this.queued[this.doneCount];
    server.propagation.enter();
    wait.takeAnswer = (scriptReply, durationNs) => {
      client.stopWaiting();
      record(client, command, args, scriptReply, durationNs);
      this.add(scriptReply);
      server.currentClient = client;
      const reply = this.runRest();
      server.currentClient = undefined;
      server.propagation.leave();
      if (reply !== undefined) client.answer(reply, client.clockNs - this.startNs);
    };
  }
}
