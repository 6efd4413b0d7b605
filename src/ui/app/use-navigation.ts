import { createContext, use } from 'react';
import { useStore } from 'zustand';
import type { Navigation, NavigationState } from './navigation.ts';
import type { Place } from './pages.ts';

export const NavigationContext = createContext<Navigation | undefined>(undefined);

/** For the parts of the full page. A widget has no address. */
export function useNavigation(): Navigation {
  return use(NavigationContext) as Navigation;
}

export function useNavigationState<T>(select: (state: NavigationState) => T): T {
  return useStore(useNavigation().store, select);
}

export function usePlace(): Place {
  return useNavigationState((state) => state.place);
}
