import type { Bytes } from '../../sim/bytes.ts';
import { SECOND } from '../../sim/time.ts';
import { Connection } from '../../redis/protocol/connection.ts';
import { isArray, type Reply } from '../../redis/protocol/reply.ts';
import { ask, type Asker, fieldOf, tryInTurn } from './ask.ts';
import { shardIndexOf } from '../../sharding/slots.ts';
import type { Directory, Shard } from './directory.ts';
import type { Address } from './request.ts';
import { LIBRARY_KEEPALIVE } from './keepalive.ts';

const RESUBSCRIBE_NS = SECOND;

/** Asks a sentinel who the master is, and believes it once that server agrees. */
export class SentinelDirectory implements Directory {
  private readonly shards: (Shard | undefined)[] = [];
  private readonly sentinels: Address[];

  constructor(
    private readonly asker: Asker,
    sentinels: readonly Address[],
    private readonly masterNames: readonly string[],
    /** Sentinels have passwords of their own. */
    private readonly greeting: Asker['greeting'] = [],
  ) {
    this.sentinels = [...sentinels];
  }

  shardOf(key: Bytes): Shard | undefined {
    return this.shards[shardIndexOf(key, this.masterNames.length)];
  }

  refresh(onDone: () => void, index = 0): void {
    if (index === this.masterNames.length) return onDone();
    const next = (): void => this.refresh(onDone, index + 1);
    tryInTurn(this.sentinels, (sentinel, onResult) => this.locate(index, sentinel, onResult), next);
  }

  subscribe(onSwitch: () => void): void {
    const { host } = this.asker;
    for (const sentinel of this.sentinels) {
      const dial = (): void => {
        const connection = new Connection(host, sentinel.host, sentinel.port, 'discovery', {
          onClose: () => host.timer(dial).start(RESUBSCRIBE_NS),
          onPush: (message) => {
            const [name, , , ip, port] = (message as Bytes[])[2].split(' ');
            this.shards[this.masterNames.indexOf(name)] = {
              master: { host: ip, port: Number(port) },
              replicas: [],
            };
            onSwitch();
          },
        });
        connection.socket.setKeepalive(LIBRARY_KEEPALIVE);
        for (const command of this.greeting) connection.send(command, () => {});
        connection.send(['SUBSCRIBE', '+switch-master'], () => {});
      };
      dial();
    }
  }

  private locate(index: number, sentinel: Address, onResult: (hasSucceeded: boolean) => void): void {
    const name = this.masterNames[index];
    const questions = [
      ['SENTINEL', 'get-master-addr-by-name', name],
      ['SENTINEL', 'replicas', name],
    ];
    ask({ ...this.asker, greeting: this.greeting }, sentinel, questions, (replies) => {
      const [address, replicas] = replies ?? [];
      if (!isArray(address) || !isArray(replicas)) return onResult(false);
      const master = { host: address[0] as Bytes, port: Number(address[1]) };
      ask(this.asker, master, [['ROLE']], (roles) => {
        const isMaster = isArray(roles?.[0]) && roles[0][0] === 'master';
        if (isMaster) this.shards[index] = { master, replicas: replicas.flatMap(usableReplica) };
        onResult(isMaster);
      });
    });
  }
}

function usableReplica(description: Reply): Address[] {
  const field = (name: string): Bytes => fieldOf(description, name) as Bytes;
  return field('flags') === 'slave' ? [{ host: field('ip'), port: Number(field('port')) }] : [];
}
