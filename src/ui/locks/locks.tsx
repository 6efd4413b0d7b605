import type { ReactElement } from 'react';
import { useProbe } from '../state/hooks.ts';
import { Picture } from './picture.tsx';

export default function Locks(): ReactElement | null {
  const picture = useProbe('lockLanes', {});
  return picture ? <Picture picture={picture} /> : null;
}
