import type { ReactElement } from 'react';
import type { Scene } from '../../lab/eviction/scene.ts';
import type { Contents } from '../../lab/eviction/watch.ts';
import { formatShare } from '../common/format.ts';
import { BigFigure } from '../picture/big-figure.tsx';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { ShelfLegend } from './legend.tsx';
import { limitsMemory } from './limits-memory.ts';
import { ScanComparison } from './scan-comparison.tsx';
import { Stage } from './stage.tsx';
import { Steps } from './steps.tsx';
import { EVICTION_TEXT } from './text.ts';
import { SCAN_POLICIES, usePolicyVariants } from './use-policy-variants.ts';
import { useScene } from './use-scene.ts';
import './eviction.css';
import './stage.css';
import './tile.css';
import './pool.css';
import './scan-comparison.css';
import './steps.css';

/** A server's keys on a shelf, and how it chooses the one to go. During a scan, two policies' shelves side by side. */
export default function Eviction(): ReactElement {
  const text = useText(EVICTION_TEXT);
  const scene = useScene();
  const scanVariants = usePolicyVariants(SCAN_POLICIES);
  const hasLimit = useFrame(({ scenario }) => limitsMemory(scenario));
  // With a limit and no scene, the first answer is still on its way.
  if (!scene?.contents)
    return (
      <p className="eviction eviction-empty muted">
        {scene ? text.down(scene.node) : !hasLimit && text.noLimit}
      </p>
    );
  const { plot, contents } = scene;
  if (plot.kind === 'scan' && scanVariants.areThere) return <ScanComparison node={scene.node} />;
  return (
    <div className="eviction">
      <header>
        <Steps census={contents.census} beat={plot.kind === 'eviction' ? plot.beat : undefined} />
        <Headline plot={plot} contents={contents} />
      </header>
      <Stage scene={scene} contents={contents} />
      <ShelfLegend scene={scene} contents={contents} />
    </div>
  );
}

function Headline({ plot, contents }: { plot: Scene['plot']; contents: Contents }): ReactElement | null {
  const text = useText(EVICTION_TEXT);
  if (plot.kind === 'eviction')
    return (
      <BigFigure tone="vote" value={text.share(Math.max(1, plot.pickedCount), contents.census.keyCount)}>
        {text.lookedAt}
      </BigFigure>
    );
  if (plot.kind === 'arrival' ? plot.arrival === 'refused' : contents.census.isOutOfMemory)
    return (
      <BigFigure tone="fault" value="OOM">
        {text.outOfMemory}
      </BigFigure>
    );
  if (plot.kind === 'arrival') return null;
  const { count, hitCount } = plot.reads;
  return count > 0 ? <BigFigure value={formatShare(hitCount / count)}>{text.readsHit}</BigFigure> : null;
}
