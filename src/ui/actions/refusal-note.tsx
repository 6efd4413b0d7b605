import type { ReactElement } from 'react';
import type { Refusal } from './offer.ts';

export function RefusalNote({
  refusal: { message, quote },
  id,
}: {
  refusal: Refusal;
  id?: string;
}): ReactElement {
  return (
    <div id={id} className="dialog-problem refusal" role="alert">
      <p>{message}</p>
      {quote && <pre>{quote}</pre>}
    </div>
  );
}
