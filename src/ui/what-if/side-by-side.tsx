import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import type { Variant } from '../../lab/scenario/variants.ts';
import { Boundary } from '../app/boundary.tsx';
import { AllowanceContext, NOTHING_ALLOWED } from '../build/allowance.ts';
import { Icon } from '../common/icon.tsx';
import { AskedQuestions } from '../state/asked-questions.ts';
import { LabContext, useController, useFrame, useProbe } from '../state/hooks.ts';
import { defineText, useText } from '../text/text.ts';
import { OutcomeStrip } from './outcome-strip.tsx';
import { MainHeading, VariantHeading, VariantNote } from './side-headings.tsx';
import { ofVariant, withoutVariants } from './side-controllers.ts';
import { useStopComparing } from './use-stop-comparing.ts';
import './side-by-side.css';

const TEXT = defineText({
  en: {
    main: 'This run',
    variant: 'The other run',
    close: 'Stop comparing',
    readOnly: 'The other run can only be watched. Whatever you do in this run is done there too.',
    catchingUp: 'The other run is catching up…',
    stopped: (limit: string) => `The other run could not get this far: ${limit}`,
  },
  zh: {
    main: '本次运行',
    variant: '另一次运行',
    close: '结束对比',
    readOnly: '另一次运行只能观看。你在本次运行中的操作也会同样作用于它。',
    catchingUp: '另一次运行正在追赶…',
    stopped: (limit) => `另一次运行没能进行到这里：${limit}`,
  },
});

interface SideBySideProps {
  variant: Variant;
  /** The view draws the scenario's variants itself when it stands alone. */
  comparesVariants?: boolean;
  /** Without it, the comparison cannot be closed from here. */
  canClose: boolean;
  /** These two are drawn once for each run. */
  caption: ReactNode;
  children: ReactNode;
}

/** One view of the run and the same view of a variant, on one playhead, with what each has come to beneath. */
export default function SideBySide({
  variant,
  comparesVariants = false,
  canClose,
  caption,
  children,
}: SideBySideProps): ReactElement {
  const text = useText(TEXT);
  const lab = useController();
  const stopComparing = useStopComparing();
  const { name } = variant;
  const key = JSON.stringify(variant);
  const [asked] = useState(() => new AskedQuestions());
  useLayoutEffect(() => lab.frames.showBeside(name, asked), [lab, name, asked]);
  const ofMain = useMemo(() => withoutVariants(lab), [lab]);
  const ofOther = useMemo(() => ofVariant(lab, name, asked, text.readOnly), [lab, name, asked, text]);
  const hasFrame = useFrame(({ beside }) => beside?.key === key && beside.frame !== undefined);
  const isAtPlayhead = useFrame(({ beside }) => beside?.key === key && beside.isAtPlayhead);
  const limit = useFrame(({ beside }) => (beside?.key === key ? beside.limit : undefined));
  const differences = useProbe('differences', { name });
  useGiveWay(comparesVariants);
  const side = (isVariant: boolean): ReactElement => (
    <>
      <div className="view">
        <Boundary>{children}</Boundary>
      </div>
      {isVariant && differences && <VariantNote differences={differences} />}
      <LabContext value={lab}>
        <OutcomeStrip variant={name} isVariant={isVariant} />
      </LabContext>
      <Boundary>{caption}</Boundary>
    </>
  );
  return (
    <div className="side-by-side">
      <section className="run-side" aria-label={text.main}>
        <header>{differences && <MainHeading differences={differences} />}</header>
        <LabContext value={ofMain}>{side(false)}</LabContext>
      </section>
      <section className="run-side" aria-label={text.variant} data-variant data-behind={!isAtPlayhead}>
        <header>
          {differences && <VariantHeading name={name} differences={differences} />}
          {canClose && (
            <button
              className="button quiet icon-only"
              aria-label={text.close}
              title={text.close}
              onClick={() => stopComparing(name)}
            >
              <Icon name="kill" />
            </button>
          )}
        </header>
        {hasFrame && limit === undefined && (
          <LabContext key={key} value={ofOther}>
            <AllowanceContext value={NOTHING_ALLOWED}>{side(true)}</AllowanceContext>
          </LabContext>
        )}
        {!isAtPlayhead && (
          <p className="run-side-absence" role="status">
            {limit === undefined ? text.catchingUp : text.stopped(limit)}
          </p>
        )}
      </section>
    </div>
  );
}

/** A comparison gives way when a lesson goes on to another rival, or the viewer picks one for the view to draw, such as a remedy. */
function useGiveWay(comparesVariants: boolean): void {
  const { store } = useController();
  useEffect(
    () =>
      store.subscribe(({ frame, rival, beside }, before) => {
        const [now, then] = [frame, before.frame].map((each) => each?.scenario.variants);
        if (beside === false || frame?.kept.id !== before.frame?.kept.id) return;
        const isPicked = comparesVariants && now !== then && JSON.stringify(now) !== JSON.stringify(then);
        if (isPicked || rival !== before.rival) store.setState({ beside: false });
      }),
    [store, comparesVariants],
  );
}
