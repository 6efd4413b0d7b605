import { type RefObject, type UIEvent, useLayoutEffect, useRef } from 'react';

const NEAR_END_PX = 24;

/** Keeps a scrolling list at its end as it grows, unless the reader has scrolled away. */
export function useFollowEnd<T extends HTMLElement>(
  lastItem: unknown,
): { ref: RefObject<T | null>; onScroll: (event: UIEvent<T>) => void } {
  const ref = useRef<T>(null);
  const isFollowing = useRef(true);
  useLayoutEffect(() => {
    if (isFollowing.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
  }, [lastItem]);
  const onScroll = ({ currentTarget: list }: UIEvent<T>): void => {
    isFollowing.current = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_END_PX;
  };
  return { ref, onScroll };
}
