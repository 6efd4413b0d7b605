import { createStore, type StoreApi } from 'zustand';
import { createJSONStorage, persist, type StateStorage } from 'zustand/middleware';
import { problemOf, storageStatus } from './storage-status.ts';

const reportingStorage: StateStorage = {
  getItem: (name) => localStorage.getItem(name),
  removeItem: (name) => localStorage.removeItem(name),
  setItem(name, json) {
    try {
      localStorage.setItem(name, json);
      storageStatus.setState({ local: undefined });
    } catch (error) {
      storageStatus.setState({ local: problemOf(error) });
    }
  },
};

/** A small store in localStorage that all tabs share. `merge` lays what is stored over what this tab holds. */
export function localStore<T extends object>(
  name: string,
  initial: T,
  merge = (stored: Partial<T>, _held: T): T => ({ ...initial, ...stored }),
): StoreApi<T> {
  const store = createStore<T>()(
    persist(() => initial, {
      name,
      storage: createJSONStorage(() => reportingStorage),
      merge: (stored, held) => (stored ? merge(stored, held) : held),
    }),
  );
  const refresh = (): void => void store.persist.rehydrate();
  addEventListener('storage', ({ key }) => key === name && refresh());
  // A page that comes back from the browser's cache has missed those events.
  addEventListener('pageshow', refresh);
  return store;
}
