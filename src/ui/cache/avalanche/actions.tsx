import type { ReactElement } from 'react';
import { MoreMenu } from '../more-menu.tsx';
import { OfferButton } from '../offers.tsx';
import { RemedyMenu } from '../remedy-menu.tsx';
import { REMEDIES_FOR } from '../variants.ts';

/** An alert changes nothing that this picture draws. */
const USUAL = REMEDIES_FOR.avalanche.filter((name) => name !== 'alert');

export default function AvalancheActions(): ReactElement {
  return (
    <>
      <OfferButton name="expireAll" isPrimary />
      <OfferButton name="redis" />
      <RemedyMenu usual={USUAL} />
      <MoreMenu offers={['flush', 'warm', 'shed', 'database']} />
    </>
  );
}
