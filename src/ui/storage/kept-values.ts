import { createStore } from 'zustand';

/** A value belongs to the lab at the current address, or to the whole page. */
export type Scope = 'lab' | 'page';
export type Values = Record<string, unknown>;
type Save = (name: string, value: unknown) => void;

/** The values by which the list of earlier work describes a version. */
export const KEPT_NAMES = { lessonPlace: 'lesson.place', scenarioDraft: 'editor.draft' };

/** The views' own state, by name. Values are JSON, and `undefined` forgets one. Until a scope is attached, it is only in memory. */
export class KeptValues {
  readonly store = createStore<Record<Scope, Values>>(() => ({ lab: {}, page: {} }));
  private readonly savers: Partial<Record<Scope, Save>> = {};

  get<T>(name: string, scope: Scope = 'lab'): T | undefined {
    return this.store.getState()[scope][name] as T | undefined;
  }

  set(name: string, value: unknown, scope: Scope = 'lab'): void {
    if (value === this.get(name, scope)) return;
    this.savers[scope]?.(name, value);
    this.store.setState((all) => ({ [scope]: { ...all[scope], [name]: value } }));
  }

  /** Replaces the scope's values, and sends each later change to `save`. */
  attach(scope: Scope, values: Values, save?: Save): void {
    this.savers[scope] = save;
    this.store.setState({ [scope]: values });
  }
}
