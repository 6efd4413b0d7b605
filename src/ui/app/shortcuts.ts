/** A button names its key in `aria-keyshortcuts`, and that alone makes the key press it. */
export function pressShortcut(root: ParentNode, event: KeyboardEvent): void {
  const origin = event.target as Element;
  const key = event.key === ' ' ? 'Space' : event.key;
  const isTaken = origin.closest(
    key === 'Space' ? 'input, textarea, select, dialog, button, summary' : 'input, textarea, select, dialog',
  );
  const isMovingWithin = key.startsWith('Arrow') && origin.closest('[role="tab"], [role="radio"]');
  if (isTaken || isMovingWithin || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey)
    return;
  const button = root.querySelector<HTMLElement>(`[aria-keyshortcuts~="${CSS.escape(key)}"]`);
  if (!button) return;
  event.preventDefault();
  button.click();
}
