import { broken } from '../../../sim/assert.ts';

const PAGE_WORDS = 4096;

/** The gossip entries of several heartbeats, one after another. */
export class Page {
  readonly words: Int32Array;
  /** How many words are taken. */
  length = 0;
  /** Messages whose words may still be read. */
  messageCount = 0;

  constructor(wordCount: number) {
    this.words = new Int32Array(wordCount);
  }
}

/**
 * Space for the gossip in flight in a whole world, so that a heartbeat allocates no array.
 *
 * A writer calls `open` with the most words that it may need, writes from the page's `length` on, and calls
 * `close` with where it stopped. When a page's last message is released, the page is written over. A page
 * with a message that is lost, or that an observer keeps, is left to the garbage collector.
 */
export class Pages {
  private current = new Page(PAGE_WORDS);
  private readonly spare: Page[] = [];
  /** How far the message being written may reach, or -1 between messages. */
  private limit = -1;

  open(wordCount: number): Page {
    if (this.limit >= 0) broken('one heartbeat is written at a time');
    if (this.current.length + wordCount > this.current.words.length) {
      const spare = wordCount <= PAGE_WORDS ? this.spare.pop() : undefined;
      this.current = spare ?? new Page(Math.max(PAGE_WORDS, wordCount));
      if (this.current.messageCount > 0) broken('a page is written over only when none of it can be read');
    }
    this.current.messageCount++;
    this.limit = this.current.length + wordCount;
    return this.current;
  }

  close(end: number): void {
    if (end < this.current.length || end > this.limit)
      broken('a heartbeat stays within the words that it asked for');
    this.current.length = end;
    this.limit = -1;
  }

  release(page: Page): void {
    if (page.messageCount === 0) broken('a page is released once for each message on it');
    if (--page.messageCount > 0) return;
    page.length = 0;
    if (page !== this.current) this.spare.push(page);
  }
}
