import { type RefObject, useLayoutEffect, useState } from 'react';
import { type Size, useSize } from '../common/use-size.ts';
import { useLab } from '../state/hooks.ts';

export interface PictureBox extends Size {
  /** The size of the picture's smallest text, which is larger in Present. Lay out in multiples of it. */
  em: number;
}

/** For a picture that lays itself out in code. All three are zero until the element is in the page. */
export function usePictureBox(ref: RefObject<Element | null>): PictureBox {
  const size = useSize(ref);
  const isPresenting = useLab((state) => state.isPresenting);
  const [em, setEm] = useState(0);
  useLayoutEffect(() => {
    if (ref.current) setEm(parseFloat(getComputedStyle(ref.current).fontSize));
  }, [ref, size, isPresenting]);
  return { ...size, em };
}
