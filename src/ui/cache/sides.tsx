import { type CSSProperties, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { Tabs } from '../common/tabs.tsx';
import { Legend, type LegendEntry } from '../picture/legend.tsx';
import { type PictureBox, usePictureBox } from '../picture/use-picture-box.ts';
import { useFrame } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { describe, REMEDY_TEXT } from './remedy-text.ts';
import { CACHE_TEXT } from './text.ts';
import type { Side } from './use-sides.ts';
import type { ComparedRun } from './variants.ts';
import './sides.css';

interface SidesProps<Answer> {
  /** Which picture it is, for its styles. */
  name: string;
  sides: Side<Answer>[];
  /** The second is another way to do the same job, and no remedy for the first. */
  areAlternatives?: boolean;
  plot: (answer: Answer, box: PictureBox, run: ComparedRun) => ReactNode;
  figure: (answer: Answer, run: ComparedRun) => ReactNode;
  /** An entry that is false is left out. */
  legend: readonly (LegendEntry | false)[];
}

/** The scenario beside a remedy, or above it where the picture is narrow: for each a title, a plot and one figure. */
export function Sides<Answer>({
  name,
  sides,
  areAlternatives,
  plot,
  figure,
  legend,
}: SidesProps<Answer>): ReactElement {
  const text = useText(CACHE_TEXT);
  const [, withoutRemedy] = describe(useText(REMEDY_TEXT), 'cacheAside');
  const isLesson = useFrame(({ scenario }) => scenario.lesson !== undefined);
  // A lesson on a phone has room for one side. A variant is shown until the user turns away from it, as the caption speaks of it.
  const variant = sides.at(1)?.run.variant;
  const [putAside, setPutAside] = useState<string>();
  const shown = variant === undefined || variant === putAside ? 0 : 1;
  return (
    <div className={`cache-sides ${name}`} style={{ '--sides': sides.length } as CSSProperties}>
      {isLesson && (
        <Tabs
          label={text.panes}
          tabs={sides.map(({ run }, index) => ({ id: String(index), label: run.label }))}
          selected={String(shown)}
          onSelect={(id) => setPutAside(id === '0' ? variant : undefined)}
        />
      )}
      {sides.map(({ run, answer }, index) => (
        <section key={index} aria-label={run.label} data-remedy={index > 0} data-shown={index === shown}>
          <header>
            <h3>{index > 0 && !areAlternatives ? text.withRemedy(run.label) : run.label}</h3>{' '}
            <span className="muted">{run.does || (index === 0 && withoutRemedy)}</span>
          </header>
          <Plot>
            {(box) =>
              answer
                ? plot(answer, box, run)
                : run.variant !== undefined && <p className="muted">{text.catchingUp}</p>
            }
          </Plot>
          <footer>{answer && figure(answer, run)}</footer>
        </section>
      ))}
      <Legend entries={legend.filter((entry) => entry !== false)} />
    </div>
  );
}

function Plot({ children }: { children: (box: PictureBox) => ReactNode }): ReactElement {
  const ref = useRef<HTMLDivElement>(null);
  const box = usePictureBox(ref);
  return (
    <div ref={ref} className="cache-plot">
      {box.em > 0 && box.width > 0 && children(box)}
    </div>
  );
}
