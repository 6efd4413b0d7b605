import type { Frame, Questions } from '../../worker/frame.ts';

/** What the open views ask of one run. Several may ask the same. */
export class AskedQuestions {
  readonly all: Questions = {};
  private readonly askerCounts = new Map<string, number>();

  /** Until the returned function is called. */
  add(key: string, question: Questions[string]): () => void {
    this.all[key] = question;
    this.askerCounts.set(key, (this.askerCounts.get(key) ?? 0) + 1);
    return () => {
      const left = (this.askerCounts.get(key) ?? 1) - 1;
      this.askerCounts.set(key, left);
      if (left > 0) return;
      this.askerCounts.delete(key);
      delete this.all[key];
    };
  }

  areIn(frame: Frame | undefined): boolean {
    return Object.keys(this.all).every((key) => key in (frame?.answers ?? {}));
  }
}
