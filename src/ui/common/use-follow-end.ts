import { type RefObject, type UIEvent, useLayoutEffect, useRef } from 'react';
import { useSize } from './use-size.ts';

const NEAR_END_PX = 24;

/** Keeps a scrolling list at its end as it grows, unless the reader has scrolled away. `onScroll` says whether it still follows. */
export function useFollowEnd<T extends HTMLElement>(
  lastItem: unknown,
): { ref: RefObject<T | null>; onScroll: (event: UIEvent<T>) => boolean } {
  const ref = useRef<T>(null);
  const size = useSize(ref);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
  }, [lastItem, size]);
  const onScroll = ({ currentTarget: list }: UIEvent<T>): boolean => {
    // A resize scrolls it too, and that is not the reader's doing.
    if (list.clientWidth !== size.width || list.clientHeight !== size.height) return isFollowing.current;
    return (isFollowing.current = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX);
  };
  return { ref, onScroll };
}
