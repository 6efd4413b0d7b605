import type { ReactElement } from 'react';
import { MoreMenu } from '../more-menu.tsx';
import { OfferButton } from '../offers.tsx';
import { RemedyMenu } from '../remedy-menu.tsx';
import { REMEDIES_FOR } from '../variants.ts';

export default function PenetrationActions(): ReactElement {
  return (
    <>
      <OfferButton name="bot" isPrimary />
      <OfferButton name="botIds" />
      <RemedyMenu usual={REMEDIES_FOR.penetration} />
      <MoreMenu offers={['flush', 'warm', 'redis', 'database']} />
    </>
  );
}
