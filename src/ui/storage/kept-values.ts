import { createStore } from 'zustand';

/** A value belongs to the lab at the current address, or to the whole page. */
export type Scope = 'lab' | 'page';

/** The views' own state, by name. Values are JSON, and `undefined` forgets one. */
export class KeptValues {
  readonly store = createStore<Record<Scope, Record<string, unknown>>>(() => ({ lab: {}, page: {} }));

  get<T>(name: string, scope: Scope = 'lab'): T | undefined {
    return this.store.getState()[scope][name] as T | undefined;
  }

  set(name: string, value: unknown, scope: Scope = 'lab'): void {
    this.store.setState((all) => ({ [scope]: { ...all[scope], [name]: value } }));
  }
}
