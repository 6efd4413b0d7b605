import { inNaturalOrder } from '../../shared/natural-order.ts';
import type { PickedFile } from '../../worker/deployment.ts';
import { withImporter } from './importer.ts';
import { addFiles } from './importing.ts';

const HUGE_FOLDERS = /^(node_modules|\.git)$/;

export function takeChosen(list: FileList | null): void {
  const picked = Array.from(list ?? [], (file) => ({
    name: file.webkitRelativePath || file.name,
    file,
    isInFolder: file.webkitRelativePath !== '',
  }));
  withImporter(async (importer) => addFiles(await importer.read(picked)));
}

/** The entries must be taken at once: the browser forgets them when the event ends. */
export function takeDropped({ items, files }: DataTransfer): void {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some(({ isDirectory }) => isDirectory)) return takeChosen(files);
  withImporter(async (importer) => addFiles(await importer.read(await filesUnder(entries, false))));
}

async function filesUnder(entries: readonly FileSystemEntry[], isInFolder: boolean): Promise<PickedFile[]> {
  const found = entries.map(async (entry): Promise<PickedFile[]> => {
    if (entry.isDirectory)
      return HUGE_FOLDERS.test(entry.name)
        ? []
        : filesUnder(await childrenOf(entry as FileSystemDirectoryEntry), true);
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    return [{ name: entry.fullPath.slice(1), file, isInFolder }];
  });
  return (await Promise.all(found)).flat();
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return children.sort((a, b) => inNaturalOrder(a.name, b.name));
    children.push(...batch);
  }
}
