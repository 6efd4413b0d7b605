import { lazy, type ReactElement, type ReactNode } from 'react';
import { ActionBar } from '../actions/action-bar.tsx';
import { useLab } from '../state/hooks.ts';
import { Timeline } from '../timeline/timeline.tsx';
import { Boundary } from './boundary.tsx';
import { FaultNotice } from './fault-notice.tsx';
import { Side } from './side.tsx';
import { Starting } from './starting.tsx';
import { ViewPanel } from './view-panel.tsx';

const CourseLesson = lazy(() => import('../lessons/course-lesson.tsx'));
const Sharding = lazy(() => import('../sharding/sharding.tsx'));

interface WorkbenchProps {
  /** The playground gives the console most of a wider column. */
  variant?: 'playground';
  children?: ReactNode;
}

/** A running lab, with everything round it. */
export function Workbench({ variant, children }: WorkbenchProps): ReactElement {
  const isReady = useLab(({ frame }) => frame !== undefined);
  const fault = useLab(({ frame }) => frame?.playback.fault);

  const isLesson = useLab(({ frame }) => frame?.scenario.lesson !== undefined);
  const isSharding = useLab(({ view }) => isLesson && view === 'sharding');
  const wantsDetails = useLab(
    ({ selected, pane, inspected }) => inspected !== undefined || (selected !== undefined && pane === 'log'),
  );
  if (!isReady) return <Starting />;
  return (
    <div className="workbench" data-variant={variant} data-details={wantsDetails}>
      <Boundary className="panel chooser">{children}</Boundary>
      <Boundary key={String(isSharding)} className="panel view-panel">
        {isSharding ? <Sharding /> : <ViewPanel />}
      </Boundary>
      {isLesson && (
        <Boundary className="panel lesson">
          <CourseLesson />
        </Boundary>
      )}
      <Boundary className="panel action-bar">
        <ActionBar />
      </Boundary>
      <Boundary className="panel timeline">
        <Timeline />
      </Boundary>
      <Side startsExpanded={variant === 'playground'} />
      {fault && <FaultNotice fault={fault} />}
    </div>
  );
}
