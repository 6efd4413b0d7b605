import type { ReactElement } from 'react';
import Sharding from './sharding.tsx';

/** The picture as a page of its own. It needs no lab, and so has no timeline. */
export default function RingPage(): ReactElement {
  return (
    <div className="picture-page">
      <Sharding />
    </div>
  );
}
