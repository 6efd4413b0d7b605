import type { Bytes } from '../../sim/bytes.ts';
import type { Server } from '../server/server.ts';
import type { Database } from '../store/database.ts';
import { PersistenceCost } from './cost.ts';

const PAGE_BYTES = 4096;
/** Stacks, buffers and allocator state, which both processes write to whatever the clients do. */
const ALWAYS_COPIED_BYTES = 120 * PAGE_BYTES;
/** Its bucket, its table entry and its value lie in different places. */
const PAGES_PER_KEY = 3;

/**
 * Estimates the pages that writes have copied since a fork. Keys lie scattered over the heap, so
 * the chance that a write meets a page that is still shared is the share of such pages.
 */
export class CopyOnWrite {
  readonly stop: () => void;
  private readonly pageCount: number;
  private copiedPages = 0;
  private readonly written = new Set<Bytes>();

  constructor(private readonly server: Server) {
    this.pageCount = Math.ceil(server.memory.keyBytes / PAGE_BYTES) + 1;
    this.stop = server.hooks.keyModified.on((db, key) => this.count(db, key));
  }

  get sizeBytes(): number {
    return ALWAYS_COPIED_BYTES + Math.round(this.copiedPages) * PAGE_BYTES;
  }

  private count(db: Database, key: Bytes): void {
    const value = db.keyspace.entries.get(key)?.value ?? '';
    // Another edit of a large collection lands on other pages; of anything else, on the same.
    const isSpread = typeof value !== 'string' && value.memoryBytes > PAGE_BYTES;
    if (!isSpread && this.written.has(key)) return;
    this.written.add(key);
    const touched = PAGES_PER_KEY + (typeof value === 'string' ? value.length / PAGE_BYTES : 0);
    const copied = Math.min(touched, this.pageCount) * (1 - this.copiedPages / this.pageCount);
    this.copiedPages += copied;
    this.server.host.work(copied * PersistenceCost.copyPage);
  }
}
