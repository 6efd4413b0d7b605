import type { Bytes } from '../../../sim/bytes.ts';
import { Queue } from '../../../sim/queue.ts';
import { Signal } from '../../../sim/signal.ts';
import { clusterSignals } from '../../../redis/cluster/inspect.ts';
import type { Server } from '../../../redis/server/server.ts';
import type { Acknowledgements } from './acknowledgements.ts';
import type { Dataset, Datasets } from './datasets.ts';
import { isStep } from './steps.ts';
import { EMPTY, type Position, type Step } from './lineage.ts';

/** Of one key: its copy in the snapshot, and its latest writes, which a replica of the target may lack. */
const COPIES_KEPT = 5;

interface Transfer {
  /** The batches of writes that are on their way, in order, each with the source's data when it was sent. */
  readonly sent: Queue<{ from: Position; count: number }>;
  /** The source's data when it sent the write that the target is now applying. */
  from: Position;
  readonly copies: Map<Bytes, [from: Position, to: Step][]>;
}

/** The keys that atomic slot migrations copy. A copy counts only once the target has taken the slots. */
export class SlotCopies {
  /** A key as it was in the first dataset is now served from the second. */
  readonly handedOver = new Signal<Bytes, Position, Step>();
  private readonly transfers = new Map<string, Transfer>();

  constructor(datasets: Datasets, acknowledgements: Acknowledgements) {
    datasets.serverWatched.on((dataset, server) => this.watch(dataset, server));
    acknowledgements.imported.on((id, keys, to) => {
      const transfer = this.transfers.get(id);
      if (!transfer) return;
      for (const key of keys) {
        const copies = transfer.copies.get(key) ?? [];
        if (copies.push([transfer.from, to]) > COPIES_KEPT) copies.splice(1, 1);
        transfer.copies.set(key, copies);
      }
    });
  }

  private watch(dataset: Dataset, server: Server): void {
    const { migrationProgressed, migrationWritesSent } = clusterSignals(server);
    const { transfers } = this;
    let isCounting = false;
    migrationWritesSent.on(
      (id, count) => count > 0 && transfers.get(id)?.sent.push({ from: dataset.position, count }),
    );
    migrationProgressed.on(({ id, side, step }) => {
      if (step === 'forked') transfers.set(id, { sent: new Queue(), from: EMPTY, copies: new Map() });
      if (side === 'source') return;
      if (!isCounting)
        server.hooks.commandCalled.on(
          ({ migration }, command) => migration && isStep(command) && this.takeWrite(migration.id),
        );
      isCounting = true;
      if (step === 'taken')
        for (const [key, copies] of transfers.get(id)?.copies ?? [])
          for (const [from, to] of copies) this.handedOver.emit(key, from, to);
      if (step === 'taken' || step === 'failed' || step === 'retrying') transfers.delete(id);
    });
  }

  private takeWrite(id: string): void {
    const transfer = this.transfers.get(id);
    const next = transfer?.sent.peek();
    if (!transfer || !next) return;
    transfer.from = next.from;
    if (--next.count === 0) transfer.sent.shift();
  }
}
