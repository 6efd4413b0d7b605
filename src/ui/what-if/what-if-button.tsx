import { lazy, type ReactElement, useState } from 'react';
import type { Variant } from '../../lab/scenario/variants.ts';
import { Boundary } from '../app/boundary.tsx';
import { Icon } from '../common/icon.tsx';
import { defineText, useText } from '../text/text.ts';

const WhatIfDialog = lazy(() => import('./what-if-dialog.tsx'));

const TEXT = defineText({
  en: { whatIf: 'What if', hint: 'Change one setting or one action, and see both runs side by side' },
  zh: { whatIf: '如果…', hint: '改变一项设置或一个操作，并排查看两次运行' },
});

/** `beside` is the variant that is on the screen already. */
export function WhatIfButton({ beside }: { beside: Variant | undefined }): ReactElement {
  const text = useText(TEXT);
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button className="button" title={text.hint} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        <Icon name="compare" />
        {text.whatIf}
      </button>
      {isOpen && (
        <Boundary onClose={close}>
          <WhatIfDialog beside={beside} onClose={close} />
        </Boundary>
      )}
    </>
  );
}
