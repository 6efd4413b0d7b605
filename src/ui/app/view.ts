import type { ComponentType } from 'react';
import type { Mode, Scenario } from '../../lab/scenario/schema.ts';
import type { Translated } from '../text/text.ts';

/** One way of drawing a run. Its components are loaded on demand, with `lazy`. */
export interface View {
  id: string;
  label: Translated<string>;
  /** All of them, if absent. */
  modes?: readonly Mode[];
  /** For a view of something that not every scenario has. */
  isFor?: (scenario: Scenario) => boolean;
  /** The picture, with its legend. It fills the box that it is given. Without it, the stage is drawn. */
  Component?: ComponentType;
  /** At most four controls, of which the first is the obvious thing to do. Without them, the faults are offered. */
  Actions?: ComponentType;
  /** Tells what the picture shows at the playhead. Without it, the latest event is told. */
  Caption?: ComponentType;
  /** The slider that grows the picture. */
  Size?: ComponentType;
  /** It draws a variant beside the scenario itself, so it is not drawn twice to compare them. */
  comparesVariants?: boolean;
  /** What a widget runs when it is given this view and no scenario. */
  scenario?: () => unknown;
}
