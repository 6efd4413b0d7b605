import type { ComponentType } from 'react';
import type { LabState } from '../state/lab-state.ts';

/** What stands at `#/ID`. */
export interface Page {
  id: string;
  /** The workbench, if absent. */
  Component?: ComponentType;
  /** For a page with several labs: which one the rest of the address, `#/ID/REST`, names. */
  detailOf?: (rest: string) => string;
  /** The lab that it opens on, if it shows one. Undefined when that cannot be had just now. */
  scenario?: (detail: string) => unknown;
  /** It has something to show before its lab is ready. */
  showsWhileOpening?: boolean;
  /** Its scenario can change under the same address, and a kept run holds only until it does. */
  followsSource?: boolean;
  /** Its scenario is not built in, so any code in it waits for a click. */
  isForeign?: boolean;
  /** Whether a run of that scenario must stay out of storage. */
  isPrivate?: (scenario: unknown) => boolean;
  /** Where to go when there is neither a scenario nor a kept run. */
  otherwise?: string;
  opensOn?: Opening | ((detail: string) => Opening);
}

export type Opening = Partial<Pick<LabState, 'view' | 'pane' | 'hasDetails'>>;
