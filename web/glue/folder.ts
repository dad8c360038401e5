/** Lists a folder as Git would, and reads its files. crates/model/src/folder.rs has the types of the JSON. */
import ignore, { type Ignore } from "ignore";

import { readText } from "./files.ts";
import {
  type Entry,
  type FileEntry,
  type FolderEntry,
  entryOfDrop,
  entryOfPicked,
  takeBreak,
} from "./folder-entries.ts";

const NEVER_ENTERED = [".git", "node_modules"];

interface FolderFile {
  path: string;
  content: { text: string } | { unreadable: string };
}

/** The patterns of one ignore file, and the path of its folder with a `/` at the end. */
interface IgnoreFile {
  base: string;
  patterns: Ignore;
}

export class Folder {
  private readonly files = new Map<string, FileEntry>();
  private readonly unlisted: FolderFile[] = [];

  constructor(private readonly root: FolderEntry) {}

  name(): string {
    return this.root.name;
  }

  /** The listing. It stops early once it has more than `mostFiles`. */
  async list(mostFiles: number): Promise<string> {
    const entries = await this.root.list();
    const excludes = ignoreFile("", await textAt(entries, ".git", "info", "exclude"));
    await this.enter("", entries, excludes, mostFiles);
    const remotes = remotesIn(await textAt(entries, ".git", "config"));
    return JSON.stringify({ paths: [...this.files.keys()], unlisted: this.unlisted, remotes });
  }

  /** The first of these files, until they have `enoughBytes` together. One larger than `mostBytes` is not read. */
  async read(paths: string[], enoughBytes: number, mostBytes: number): Promise<string> {
    const opened = await Promise.allSettled(paths.map(async (path) => this.files.get(path)?.open()));
    const reading: Promise<FolderFile>[] = [];
    let bytes = 0;
    for (const [index, path] of paths.entries()) {
      const file = opened[index]?.status === "fulfilled" ? opened[index].value : undefined;
      reading.push(contentOf(file, mostBytes).then((content) => ({ path, content })));
      bytes += file?.size ?? 0;
      if (bytes >= enoughBytes) break;
    }
    return JSON.stringify(await Promise.all(reading));
  }

  private async enter(base: string, entries: Entry[], outer: IgnoreFile[], mostFiles: number): Promise<void> {
    const ignores = [...ignoreFile(base, await textAt(entries, ".gitignore")), ...outer];
    for (const entry of entries) {
      if (this.files.size > mostFiles) return;
      await takeBreak();
      const path = base + entry.name;
      if (NEVER_ENTERED.includes(entry.name) || isIgnored(ignores, "list" in entry ? `${path}/` : path)) continue;
      if ("open" in entry) {
        this.files.set(path, entry);
        continue;
      }
      const children = await entry.list().catch(() => undefined);
      if (children) await this.enter(`${path}/`, children, ignores, mostFiles);
      else this.unlisted.push({ path, content: { unreadable: "The folder cannot be read." } });
    }
  }
}

/** A browser gives the entries of a drop only while its event lasts. */
export function droppedFolder(data: DataTransfer): Folder | undefined {
  const root = entryOfDrop(data);
  return root && new Folder(root);
}

export function pickedFolder(files: FileList): Folder {
  return new Folder(entryOfPicked(files));
}

async function contentOf(file: File | undefined, mostBytes: number): Promise<FolderFile["content"]> {
  if (file && file.size > mostBytes) return { unreadable: `It is larger than ${mostBytes >> 20} MiB.` };
  const text = file && (await readText(file).catch(() => undefined));
  if (text === undefined) return { unreadable: "The browser cannot read it." };
  return text.includes("\0") ? { unreadable: "It is a binary file." } : { text };
}

/** The text of the file at a path below some entries. It is empty where there is none to read. */
async function textAt(entries: Entry[], name: string, ...below: string[]): Promise<string> {
  const entry = entries.find((entry) => entry.name === name);
  const [next, ...rest] = below;
  try {
    if (entry && "open" in entry && next === undefined) return await readText(await entry.open());
    if (entry && "list" in entry && next !== undefined) return await textAt(await entry.list(), next, ...rest);
  } catch {
    // Git goes on without it too.
  }
  return "";
}

function ignoreFile(base: string, text: string): IgnoreFile[] {
  if (!text) return [];
  const patterns = ignore({ ignorecase: false, allowRelativePaths: true });
  for (const line of text.split(/\r?\n/)) {
    try {
      patterns.add(line);
    } catch {
      // As in Git, a line that is no pattern matches nothing.
    }
  }
  return [{ base, patterns }];
}

/** The nearest file with a pattern for the path decides. */
function isIgnored(ignores: IgnoreFile[], path: string): boolean {
  for (const { base, patterns } of ignores) {
    const { ignored, unignored } = patterns.test(path.slice(base.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

function remotesIn(config: string): string[] {
  const sections = config.split(/^[ \t]*\[/m).filter((section) => section.startsWith("remote "));
  const urls = sections.flatMap((section) => [...section.matchAll(/^[ \t]*url[ \t]*=[ \t]*"?([^"\s]+)/gim)]);
  return urls.flatMap((match) => match[1] ?? []);
}
