import { expect, type Page } from '@playwright/test';

/** What a lab held when the person last looked away from it. */
interface Sight {
  recording?: unknown;
  nowMs?: number;
  /** These can be compared only if time was standing still. */
  still?: { digest: string; lesson?: string };
  ring?: string;
  hosts?: string[];
}

/** One browser tab, and what the person remembers of each address in it. */
export class Tab {
  /** By address, the text left in the scenario editor and not run. */
  readonly drafts = new Map<string, string>();
  /** By address, the comment in the scenario that was last run, for as long as that scenario is loaded. */
  readonly comments = new Map<string, string>();
  private readonly sights = new Map<string, Sight>();

  constructor(readonly page: Page) {}

  get address(): string {
    return new URL(this.page.url()).hash.replace(/^#\/cache$/, '#/cache/shop') || '#/sentinel';
  }

  get hasLab(): boolean {
    return !/^#\/(ring|lessons|import)$/.test(this.address);
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Waits as a person would: until there is a page to look at. */
  async arrive(): Promise<void> {
    await this.page.locator(this.hasLab ? '.workbench' : '.sharding, .course, .deployment-hosts').waitFor();
  }

  async remember(): Promise<void> {
    this.sights.set(this.address, await this.look());
  }

  /** For when the person has acted and left without looking. */
  forget(address = this.address): void {
    this.sights.delete(address);
  }

  async expectAsRemembered(): Promise<void> {
    await this.arrive();
    const before = this.sights.get(this.address);
    if (!before) return;
    const { nowMs, still, ...rest } = await this.look();
    const { nowMs: thenMs, still: stillThen, ...restThen } = before;
    expect(rest, `the work at ${this.address}`).toEqual(restThen);
    if (stillThen)
      expect({ nowMs, still }, `the moment at ${this.address}`).toEqual({ nowMs: thenMs, still: stillThen });
    else expect(nowMs ?? 0).toBeGreaterThanOrEqual(thenMs ?? 0);
  }

  async expectNothingRaw(): Promise<void> {
    const { text, prose } = await this.page.evaluate(() => {
      const body = document.body.cloneNode(true) as HTMLElement;
      const drop = (selector: string) =>
        body.querySelectorAll(selector).forEach((element) => element.remove());
      const read = () => {
        const walker = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
        const pieces = [...body.querySelectorAll('[aria-label], [title]')].flatMap((each: HTMLElement) => [
          each.ariaLabel,
          each.title,
        ]);
        while (walker.nextNode()) pieces.push(walker.currentNode.textContent);
        return pieces.join('\n');
      };
      drop('script, textarea');
      const text = read();
      // Braces are Redis's own hash tags in commands and keys.
      drop('code, pre, .console, .keys');
      return { text, prose: read() };
    });
    expect(text.match(/.*(\bundefined|\bNaN|\bInfinity|\[object Object\]).*/)?.[0]).toBeUndefined();
    expect(prose.match(/.*\{[a-z][\w.]*\}(?!:).*/i)?.[0]).toBeUndefined();
    expect(
      await this.page.locator('.boundary, .fault-notice, .storage-notice[data-tone=fault]').allInnerTexts(),
    ).toEqual([]);
  }

  /** It only reads. The lab is never moved but by clicks and keys. */
  private async look(): Promise<Sight> {
    const { page } = this;
    if (this.address === '#/ring') return { ring: await page.locator('.schemes').innerText() };
    if (this.address === '#/import')
      return {
        hosts: await page
          .locator('.deployment-hosts select')
          .evaluateAll((all: HTMLSelectElement[]) =>
            all.map(({ ariaLabel, value }) => `${ariaLabel} ${value}`).sort(),
          ),
      };
    if (!this.hasLab) return {};
    await page.waitForFunction(() => window.redscope);
    return page.evaluate(async () => {
      const lab = window.redscope;
      const find = (selector: string) => document.querySelector<HTMLTextAreaElement>(selector);
      const drawn = async () => {
        for (let count = 0; count < 4; count++) await new Promise(requestAnimationFrame);
      };
      // One thing can set off another, such as a lesson's step or a command's second try.
      for (let last; ;) {
        await lab.now();
        await drawn();
        const isPlaying = find('.timeline-play').ariaLabel !== 'Play';
        const [recording, nowMs] = [await lab.recording(), await lab.now()];
        const mark = JSON.stringify([recording.steps, isPlaying || nowMs, find('.lesson')?.dataset]);
        const isLessonDrawn = !recording.lesson || find('.lesson-caption')?.innerText;
        if (mark === last && isLessonDrawn) {
          const lesson = find('.lesson-words')?.innerText;
          const still = isPlaying ? undefined : { digest: await lab.digest(), lesson };
          return { recording, nowMs, still };
        }
        last = mark;
      }
    });
  }
}
