// The files that the user chose, and what is sent for them.
import { bytes, count, counted } from "../../units/format";
import { tar, type Member } from "./tar";

// The server's limits. It would close the connection on a larger body, and the browser would not say why.
export const MAX_BYTES = 512 * 2 ** 20;
const MAX_FILES = 100_000;
const LONGEST_ID = 64;

const isHidden = (name: string) => name.startsWith(".") || name === "__MACOSX";

export const chosen = (files: Iterable<File>): Member[] =>
  Array.from(files, (file) => ({ path: file.webkitRelativePath || file.name, file }));

async function walk(entry: FileSystemEntry): Promise<Member[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Member[][] = [];
  for (;;) {
    // A reader gives a folder's entries a batch at a time.
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.filter(({ name }) => !isHidden(name)).map(walk))));
  }
}

/** The files of a drop, and those in its folders. Call it within the event, after which the browser empties `data`. */
export async function dropped(data: DataTransfer): Promise<Member[]> {
  const found = Array.from(data.items, (item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? walk(entry) : Promise.resolve(chosen(file ? [file] : []));
  });
  return (await Promise.all(found)).flat();
}

const identity = ({ path, file }: Member) => [path.replace(/^\(\d+\)\//, ""), file.size, file.lastModified].join();

/**
 * In the order of their names and without hidden files, as the command line reads a folder. A file that is chosen again
 * counts once. Another of the same name goes into a folder `(2)`, since its own name may hold a time or a GUID.
 */
export function merged(earlier: Member[], added: Member[]): Member[] {
  const byPath = new Map(earlier.map((member) => [member.path, member]));
  const known = new Set(earlier.map(identity));
  for (const member of added) {
    if (member.path.split("/").some(isHidden) || known.has(identity(member))) continue;
    let path = member.path;
    for (let copy = 2; byPath.has(path); copy++) path = `(${copy})/${member.path}`;
    byPath.set(path, { ...member, path });
  }
  return [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

export interface Parcel {
  name: string;
  body: Blob;
}

/** A lone file goes as it is, because the server streams a trace only if it is not in an archive. */
export function parcelOf(members: Member[]): Parcel {
  const [first] = members;
  if (first && members.length === 1) return { name: first.path, body: first.file };
  return { name: counted(members.length, "file"), body: tar(members) };
}

/** Why the server would not take it. */
export function excess(files: number, size: number): string | undefined {
  if (files > MAX_FILES) return `One upload may hold ${count(MAX_FILES)} files. Give only those that are needed.`;
  if (size <= MAX_BYTES) return undefined;
  return `This is ${bytes(size)}, and one upload may have ${bytes(MAX_BYTES)}. Compress it with gzip, or give fewer files.`;
}

/** After the folder or the lone file, and unlike every id that is taken. */
export function suggestedId(paths: string[], taken: string[]): string {
  const [top = "", ...others] = new Set(paths.map((path) => path.split("/")[0]));
  const stem =
    (others.length > 0 ? "" : top)
      .replace(/(\.(gz|bz2|xz|tar|tgz|zip|trace|txt|csv))+$/i, "")
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[_.-]+|-+$/g, "") || "upload";
  for (let number = 1; ; number++) {
    const suffix = number === 1 ? "" : `-${number}`;
    const id = stem.slice(0, LONGEST_ID - suffix.length) + suffix;
    if (!taken.includes(id)) return id;
  }
}

export function idProblem(id: string, taken: string[]): string | undefined {
  if (taken.includes(id)) return `There is already a fabric “${id}”.`;
  if (/^[A-Za-z0-9][\w.-]*$/.test(id) && id.length <= LONGEST_ID) return undefined;
  return `Use up to ${LONGEST_ID} letters, digits, dots, dashes and underscores, and begin with a letter or digit.`;
}
