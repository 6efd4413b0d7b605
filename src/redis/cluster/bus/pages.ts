const PAGE_WORDS = 4096;

export class Page {
  readonly words: Int32Array;
  length = 0;
  /** Messages whose words may still be read. */
  readerCount = 0;

  constructor(wordCount: number) {
    this.words = new Int32Array(wordCount);
  }
}

/**
 * Space for the gossip in flight in a whole world, used again once it has been read. A page with a
 * message that is lost, or that an observer keeps, is left to the garbage collector.
 */
export class Pages {
  private current = new Page(PAGE_WORDS);
  private readonly spare: Page[] = [];

  /** A page with that much room at its end, for one message. */
  open(wordCount: number): Page {
    if (this.current.length + wordCount > this.current.words.length) {
      const spare = wordCount <= PAGE_WORDS ? this.spare.pop() : undefined;
      this.current = spare ?? new Page(Math.max(PAGE_WORDS, wordCount));
    }
    this.current.readerCount++;
    return this.current;
  }

  release(page: Page): void {
    if (--page.readerCount > 0) return;
    page.length = 0;
    if (page !== this.current) this.spare.push(page);
  }
}
