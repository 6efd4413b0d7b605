import type { StoreApi } from 'zustand';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Variant } from '../../lab/scenario/variants.ts';
import type { Frame } from '../../worker/frame.ts';
import { EDITS } from '../../worker/handle.ts';
import type { WorkerLab } from '../../worker/worker-lab.ts';
import type { AskedQuestions } from '../state/asked-questions.ts';
import type { LabController } from '../state/controller.ts';
import type { LabState } from '../state/lab-state.ts';

// A view finds its run through `LabContext`. Each side of a comparison gives it a controller that inherits
// from the lab's own and differs in a few fields, so the view need not know which run it is drawing.

type Store = StoreApi<LabState>;

/** The calls that would change a run. */
const CHANGES: readonly string[] = [...EDITS, 'command', 'restore'];

function inheriting<T extends object>(base: T, own: Partial<T>): T {
  return Object.create(base, Object.getOwnPropertyDescriptors(own)) as T;
}

function withCalls({ session }: LabController, calls: Partial<WorkerLab>): LabController['session'] {
  return inheriting(session, calls as Partial<typeof session>);
}

/** Reads the store through `see`, and writes to the store itself. */
function seenThrough(store: Store, see: (state: LabState) => LabState): Store {
  const known = new WeakMap<LabState, LabState>();
  const seen = (state: LabState): LabState => {
    if (!known.has(state)) known.set(state, see(state));
    return known.get(state) as LabState;
  };
  const getState = (): LabState => seen(store.getState());
  return {
    ...store,
    getState,
    getInitialState: getState,
    subscribe: (listener) => store.subscribe((state, before) => listener(seen(state), seen(before))),
  };
}

/** For the main run's side. Its variants are hidden, so that a view which draws them itself draws this run alone. */
export function withoutVariants(lab: LabController): LabController {
  const alone = new WeakMap<Scenario, Scenario>();
  const store = seenThrough(lab.store, (state) => {
    const { frame } = state;
    if (!frame?.scenario.variants) return state;
    if (!alone.has(frame.scenario)) alone.set(frame.scenario, { ...frame.scenario, variants: undefined });
    return {
      ...state,
      rival: undefined,
      frame: { ...frame, scenario: alone.get(frame.scenario) as Scenario },
    };
  });
  // The view asks for variants that it cannot see are there, and must not replace them.
  const setVariants = async (wanted: Variant[]): Promise<void> => {
    const { variants = [] } = (lab.store.getState().frame as Frame).scenario;
    const missing = wanted.filter(({ name }) => !variants.some((each) => each.name === name));
    await lab.session.setVariants([...variants, ...missing]);
    lab.store.setState({ beside: false });
  };
  return inheriting(lab, { store, session: withCalls(lab, { setVariants }) });
}

/** For the variant's side, once it has a frame. The selection and the playhead are shared, and `refusal` answers any attempt to act. */
export function ofVariant(
  lab: LabController,
  variant: string,
  asked: AskedQuestions,
  refusal: string,
): LabController {
  let latest: Frame | undefined;
  const seen = seenThrough(lab.store, (state) => {
    // A view reads the store once more before it is taken off the page.
    latest = state.frame?.beside?.frame ?? latest;
    return { ...state, frame: latest, inspected: undefined, notice: undefined, rescue: undefined };
  });
  const store: Store = {
    ...seen,
    setState(change: Partial<LabState> | ((state: LabState) => Partial<LabState>)) {
      // The inspector shows the main run's messages, where the same number is another message.
      const { inspected: _, ...shared } = typeof change === 'function' ? change(seen.getState()) : change;
      lab.store.setState(shared);
    },
  };
  const refuse = (): Promise<never> => Promise.reject(new Error(refusal));
  const session = withCalls(lab, {
    ...Object.fromEntries(CHANGES.map((method) => [method, refuse])),
    measureBus: (masters: number) => lab.session.measureBus(masters, variant),
  });
  const frames = inheriting(lab.frames, {
    ask(key, question) {
      lab.frames.wake();
      return asked.add(key, question);
    },
    drawn: (call) => lab.frames.drawn(call),
  });
  return inheriting(lab, { store, session, frames });
}
