import { type ReactElement, useRef } from 'react';

/** Asks for a YAML or JSON file. The same file can be chosen twice. */
export function FileButton({
  label,
  onFile,
}: {
  label: string;
  onFile: (file: File) => Promise<unknown>;
}): ReactElement {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className="button" onClick={() => chooser.current?.click()}>
        {label}
      </button>
      <input
        ref={chooser}
        type="file"
        hidden
        accept=".yaml,.yml,.json,.txt"
        onChange={({ target }) =>
          target.files?.[0] && void onFile(target.files[0]).finally(() => (target.value = ''))
        }
      />
    </>
  );
}
