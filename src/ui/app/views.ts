import type { ComponentType } from 'react';
import type { Mode } from '../../lab/scenario/schema.ts';
import { Stage } from '../stage/stage.tsx';
import type { Translated } from '../text/text.ts';

export interface View {
  id: string;
  label: Translated<string>;
  /** All of them, if absent. */
  modes?: readonly Mode[];
  /** It fills the box that it is given. All but the first are loaded on demand, with `lazy`. */
  Component: ComponentType;
}

export const VIEWS: readonly View[] = [
  { id: 'topology', label: { en: 'Topology', zh: '拓扑' }, Component: Stage },
];
