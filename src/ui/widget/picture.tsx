import { type ComponentType, lazy, type ReactElement, type ReactNode, use } from 'react';
import { Boundary } from '../app/boundary.tsx';
import { VIEWS } from '../app/views.ts';
import { AllowanceContext, allowanceOf } from '../build/allowance.ts';
import { PanelContext } from '../picture/part.tsx';
import { Stage } from '../stage/stage.tsx';
import { useLab } from '../state/hooks.ts';
import { SideBySide } from '../what-if/lazy-side-by-side.ts';
import { useBeside } from '../what-if/use-beside.ts';
import { figureOf } from './figures.ts';

/** A widget can show the lab's views, and two things that are not views in the lab. */
const COMPONENTS: Record<string, ComponentType> = {
  ...Object.fromEntries(VIEWS.map(({ id, Component = Stage }) => [id, Component])),
  sharding: lazy(() => import('../sharding/sharding.tsx')),
  console: lazy(async () => ({ default: (await import('../console/console.tsx')).Console })),
};

interface PictureProps {
  controls: readonly string[];
  /** For each of two runs that are compared. */
  caption?: ReactNode;
}

/** The open view, once or, with a variant beside the run, twice. */
export function Picture({ controls, caption }: PictureProps): ReactElement {
  const view = useLab((state) => state.view);
  const current = VIEWS.find(({ id }) => id === view);
  const beside = useBeside(current);
  const panel = use(PanelContext);
  const Component = COMPONENTS[view];
  return (
    <div className="view" data-view={view} data-panel={panel} data-flows={figureOf(view).flows}>
      <Boundary key={panel} resetKey={view}>
        <AllowanceContext value={allowanceOf(controls)}>
          {beside ? (
            <SideBySide
              variant={beside}
              comparesVariants={current?.comparesVariants}
              caption={caption}
              canClose={controls.includes('whatif')}
            >
              <Component />
            </SideBySide>
          ) : (
            <Component />
          )}
        </AllowanceContext>
      </Boundary>
    </div>
  );
}
