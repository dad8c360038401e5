/** One tree for both ways in which a browser hands over a folder: by a drop, and by the file picker. */

export interface FileEntry {
  name: string;
  open(): Promise<File>;
}

export interface FolderEntry {
  name: string;
  list(): Promise<Entry[]>;
}

export type Entry = FileEntry | FolderEntry;

/** How long the page's thread may work without a break, in milliseconds. */
const LONGEST_STRETCH = 30;
let lastBreak = 0;

/** Lets the browser draw and take input, if it has not for a while. */
export async function takeBreak(): Promise<void> {
  if (performance.now() - lastBreak < LONGEST_STRETCH) return;
  // A timer would be held back for a second in a tab that is out of sight.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  lastBreak = performance.now();
}

/** The folder of a drop, if it has one. Several things are taken for the contents of one. */
export function entryOfDrop(data: DataTransfer): FolderEntry | undefined {
  const entries = Array.from(data.items).flatMap((item) => item.webkitGetAsEntry() ?? []);
  const children = entries.map(droppedEntry);
  const folder = children.find((child) => "list" in child);
  if (!folder || children.length === 1) return folder;
  return { name: `${folder.name} and more`, list: () => Promise.resolve(children) };
}

function droppedEntry(entry: FileSystemEntry): Entry {
  if (entry.isDirectory) return { name: entry.name, list: () => listDropped(entry as FileSystemDirectoryEntry) };
  const open = () =>
    new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
  return { name: entry.name, open };
}

async function listDropped(folder: FileSystemDirectoryEntry): Promise<Entry[]> {
  const reader = folder.createReader();
  const entries: Entry[] = [];
  for (;;) {
    // Each call gives only some of them.
    const more = await new Promise<FileSystemEntry[]>((resolve, reject) => {
      reader.readEntries(resolve, reject);
    });
    if (more.length === 0) return entries;
    for (const entry of more) entries.push(droppedEntry(entry));
  }
}

/** The folder whose files, at any depth, the picker gave. */
export function entryOfPicked(files: FileList): FolderEntry {
  const all = Array.from(files);
  return pickedFolder(all[0]?.webkitRelativePath.split("/")[0] ?? "", all, 1);
}

function pickedFolder(name: string, files: File[], depth: number): FolderEntry {
  const list = async () => {
    const entries: Entry[] = [];
    const folders = new Map<string, File[]>();
    for (const file of files) {
      const [child = file.name, below] = file.webkitRelativePath.split("/").slice(depth);
      if (below === undefined) entries.push({ name: child, open: () => Promise.resolve(file) });
      else if (folders.has(child)) folders.get(child)?.push(file);
      else folders.set(child, [file]);
      await takeBreak();
    }
    for (const [child, own] of folders) entries.push(pickedFolder(child, own, depth + 1));
    return entries;
  };
  return { name, list };
}
