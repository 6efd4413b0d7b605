import { createContext, use } from 'react';
import { useLab } from '../state/hooks.ts';

/** What a visitor may do on the stage, besides selecting a node. */
export interface Allowance {
  /** Cut the network, by a line, a loop or a selection. */
  cuts: boolean;
  /** Add, move, group and remove members. */
  builds: boolean;
  /** The stage stands in the workbench, whose details can show a message or a node. */
  opensDetails: boolean;
}

export const NOTHING_ALLOWED: Allowance = { cuts: false, builds: false, opensDetails: false };
export const EVERYTHING_ALLOWED: Allowance = { cuts: true, builds: true, opensDetails: true };

export const AllowanceContext = createContext(NOTHING_ALLOWED);

/** For a widget, from the words of its `controls`. */
export function allowanceOf(controls: readonly string[]): Allowance {
  const builds = controls.includes('build');
  return { cuts: builds || controls.includes('cut'), builds, opensDetails: false };
}

/** Lessons and Present tell a story about a given deployment, so nothing is built there. */
export function useAllowance(): Allowance {
  const allowance = use(AllowanceContext);
  const isTold = useLab(({ isPresenting, frame }) => isPresenting || frame?.scenario.lesson !== undefined);
  return isTold ? { ...allowance, builds: false } : allowance;
}
