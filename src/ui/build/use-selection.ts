import { type KeyboardEvent, type MouseEvent, useRef, useState } from 'react';
import { useController, useFrame, useLab } from '../state/hooks.ts';

const STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** What was picked on the stage itself. It lapses when something else selects a member, or another run takes over. */
interface Picked {
  cursor: string;
  /** Undefined while the selection is just the member under the cursor. */
  several: string[] | undefined;
  /** A plain click or tap adds to the selection, as a phone has no Shift. */
  isAdding: boolean;
  isByKeys: boolean;
  /** Of the run at the time: anything that is done next ends the choosing. */
  stamp: string;
}

export interface Selection {
  /** The member that the arrow keys are on, and that the rest of the page speaks of. */
  cursor: string | undefined;
  chosen: string[];
  /** The visitor is choosing on the stage, so what can be done with the chosen is offered. */
  isOpen: boolean;
  isByKeys: boolean;
  isAdding: boolean;
  setAdding: (isAdding: boolean) => void;
  /** Takes the offers away, and leaves the cursor. */
  close: () => void;
  clear: () => void;
  onClick: (event: MouseEvent) => void;
  onBlur: () => void;
  /** True if the key was one of its own. */
  onKey: (event: KeyboardEvent) => boolean;
}

/** The selection of a list box that allows several: by Shift or Ctrl and a click, by Shift and an arrow, or by Space. */
export function useSelection(names: readonly string[], allowsSeveral: boolean): Selection {
  const { store } = useController();
  const selected = useLab((state) => state.selected);
  const stamp = useFrame(({ kept }) => `${kept.id} ${kept.recording.steps?.length}`);
  const [lastPicked, setPicked] = useState<Picked>();
  const isByPointer = useRef(false);
  const cursor = selected !== undefined && names.includes(selected) ? selected : undefined;
  const picked = lastPicked?.cursor === cursor && lastPicked?.stamp === stamp ? lastPicked : undefined;
  const chosen = names.filter((name) => (picked?.several ? picked.several.includes(name) : name === cursor));
  const isAdding = picked?.isAdding ?? false;

  const point = (name: string | undefined): void =>
    store.setState(({ seenBy }) => ({ selected: name, inspected: undefined, seenBy: seenBy && name }));
  const pick = (name: string, several?: string[]): void => {
    point(name);
    setPicked({
      cursor: name,
      several: allowsSeveral ? several : undefined,
      isAdding,
      isByKeys: !isByPointer.current,
      stamp,
    });
  };
  const toggled = (name: string, among: readonly string[]): string[] =>
    among.includes(name) ? among.filter((each) => each !== name) : [...among, name];
  const clear = (): void => (
    setPicked(undefined),
    store.setState({ selected: undefined, inspected: undefined })
  );

  return {
    cursor,
    chosen,
    isOpen: picked !== undefined && chosen.length > 0,
    isByKeys: picked?.isByKeys ?? false,
    isAdding,
    setAdding: (isOn) => setPicked(picked && { ...picked, isAdding: isOn }),
    close: () => setPicked(undefined),
    clear,
    onClick({ target, shiftKey, ctrlKey, metaKey }) {
      const name = (target as Element).closest<HTMLElement>('[data-node]')?.dataset.node;
      isByPointer.current = true;
      if (name) pick(name, shiftKey || ctrlKey || metaKey || isAdding ? toggled(name, chosen) : undefined);
    },
    onBlur: () => void (isByPointer.current = false),
    onKey({ key, shiftKey }) {
      const step = STEPS[key];
      const index = cursor === undefined ? Math.min(0, -(step ?? 0)) : names.indexOf(cursor);
      const next = step
        ? names.at((index + step) % names.length)
        : { Home: names[0], End: names.at(-1) }[key];
      if (next !== undefined) {
        isByPointer.current = false;
        pick(next, shiftKey ? [...chosen, next] : picked?.several && chosen.length > 0 ? chosen : undefined);
        return true;
      }
      // After a click, Space still plays and pauses.
      if (key === ' ' && cursor !== undefined && allowsSeveral && !isByPointer.current) {
        pick(cursor, toggled(cursor, picked?.several ?? []));
        return true;
      }
      if (key !== 'Escape' || !picked) return false;
      clear();
      return true;
    },
  };
}
