import { createStore } from 'zustand';

export type StorageProblem = 'denied' | 'full';

interface StorageStatus {
  /** Why runs and drafts are not being kept. */
  database?: StorageProblem;
  /** Why preferences and lesson progress are not. */
  local?: StorageProblem;
}

export const storageStatus = createStore<StorageStatus>(() => ({}));

export function problemOf(error: unknown): StorageProblem {
  return (error as Error | undefined)?.name === 'QuotaExceededError' ? 'full' : 'denied';
}
