import type { ComponentProps, ReactElement } from 'react';

/**
 * A button that may turn into its own undoing, as Kill turns into Restart. One gesture presses it
 * once: neither a double click, a held key, nor Space after a click presses what it has become.
 */
export function ActionButton({ onClick, ...props }: ComponentProps<'button'>): ReactElement {
  return (
    <button
      {...props}
      data-once=""
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
      onClick={(event) => {
        // `detail` counts the pointer's clicks, and is 0 for a key.
        if (event.detail > 0) event.currentTarget.blur();
        if (event.detail <= 1) onClick?.(event);
      }}
    />
  );
}
