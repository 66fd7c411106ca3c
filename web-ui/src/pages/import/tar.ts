// Writes POSIX pax archives. The Blob only refers to the files, so the browser reads them from disk as it sends.

export interface Member {
  /** With `/` between folders. */
  path: string;
  file: File;
}

const BLOCK = 512;
const encoder = new TextEncoder();

const octal = (value: number, digits: number) => value.toString(8).padStart(digits, "0");
const padding = (size: number) => new Uint8Array((BLOCK - (size % BLOCK)) % BLOCK);

/** The true name and time are in the pax records, which have no limit on length, alphabet or precision. */
function header(type: "x" | "0", size: number) {
  const block = new Uint8Array(BLOCK);
  const write = (offset: number, text: string) => block.set(encoder.encode(text), offset);
  write(0, "member");
  write(100, octal(0o644, 7));
  write(108, octal(0, 7));
  write(116, octal(0, 7));
  write(124, octal(size, 11));
  write(136, octal(0, 11));
  write(148, " ".repeat(8));
  write(156, type);
  write(257, "ustar\u000000");
  const checksum = block.reduce((sum, byte) => sum + byte, 0);
  write(148, `${octal(checksum, 6)}\0`);
  return block;
}

/** A record starts with its length in bytes, which counts its own digits. */
function record(key: string, value: string): string {
  const rest = ` ${key}=${value}\n`;
  const bytes = encoder.encode(rest).length;
  return `${bytes + String(bytes + String(bytes).length).length}${rest}`;
}

export function tar(members: Member[]): Blob {
  const parts = members.flatMap(({ path, file }) => {
    const seconds = (Math.max(file.lastModified, 0) / 1000).toFixed(3);
    const records = encoder.encode(record("path", path) + record("mtime", seconds));
    const head = [header("x", records.length), records, padding(records.length), header("0", file.size)];
    return [...head, file, padding(file.size)];
  });
  return new Blob([...parts, new Uint8Array(2 * BLOCK)]);
}
