import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { causeAndKinds, fileReports } from "./report";
import { excess, idProblem, MAX_BYTES, merged, parcelOf, suggestedId } from "./selection";
import { tar } from "./tar";

const member = (path: string, text = "", lastModified = 0) => ({
  path,
  file: new File([text], path, { lastModified }),
});

test("the system's tar gets back each name, content and time", async () => {
  // The names cross the lengths at which a record's own length gains a digit, and the sizes cross a block's end.
  const members = Array.from({ length: 130 }, (_, n) =>
    member(`hall é/${"n".repeat(n)}=.txt`, "x".repeat(n * 8), 1_772_366_400_250 + n * 1000),
  );
  const folder = mkdtempSync(join(tmpdir(), "weir-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  execFileSync("tar", ["-xf", "-", "-C", folder], { input: new Uint8Array(await tar(members).arrayBuffer()) });
  for (const { path, file } of members) {
    expect(readFileSync(join(folder, path), "utf8")).toBe(await file.text());
    expect(statSync(join(folder, path)).mtimeMs).toBe(file.lastModified);
  }
}, 60_000);

test("files of one name are all kept, the same file counts once, and hidden files are left out", () => {
  const first = merged([], [member("b", "1"), member("b", "2"), member("x/.git/config"), member(".DS_Store")]);
  const all = merged(first, [member("b", "2"), member("b", "later", 5), member("a")]);
  expect(all.map(({ path, file }) => [path, file.size])).toEqual([
    ["(2)/b", 1],
    ["(3)/b", 5],
    ["a", 0],
    ["b", 1],
  ]);
});

test("a lone file is sent as it is", () => {
  const trace = member("run.trace");
  expect(parcelOf([trace]).body).toBe(trace.file);
  expect(parcelOf([trace, member("b")]).name).toBe("2 files");
});

test("too much is refused", () => {
  expect(excess(1, MAX_BYTES)).toBeUndefined();
  expect(excess(1, 3 * MAX_BYTES)).toContain("This is 1.5 GiB, and one upload may have 512 MiB");
  expect(excess(100_001, 1)).toContain("100,000 files");
});

test.each([
  [["ibdiagnet2.tar.gz"], "ibdiagnet2"],
  [["Hall Ä (new)/a", "Hall Ä (new)/b"], "Hall-A-new"],
  [["a.txt", "b.txt"], "upload-2"],
  [["_机房.zip"], "upload-2"],
  [["x".repeat(80)], `${"x".repeat(62)}-2`],
])("%j is named %s", (paths, id) => {
  const taken = ["upload", "x".repeat(64)];
  expect(suggestedId(paths, taken)).toBe(id);
  expect(idProblem(id, taken)).toBeUndefined();
});

test.each(["", "-a", "a b", "a/b", "x".repeat(65), "taken"])("%j is no id for a new fabric", (id) => {
  expect(idProblem(id, ["taken"])).toBeDefined();
});

test("each warning stands with its file, and none is lost", () => {
  const files = [
    { file: "p!/good", format: "perfquery" },
    { file: "p!/torn", format: "ibnetdiscover" },
    { file: "p!/photo", format: null },
  ];
  const warnings = ["p!/torn", "p!/photo", "p", "p!/torn"].map((file, line) => ({ file, line, message: "why" }));
  expect(fileReports({ files, warnings }, "p").map((row) => [row.name, row.outcome, row.warnings.length])).toEqual([
    ["photo", "unread", 1],
    ["torn", "warned", 2],
    ["p", "warned", 1],
    ["good", "read", 0],
  ]);
  expect(causeAndKinds("unknown (known kinds: a, b (.lst))")).toEqual(["unknown", "a, b (.lst)"]);
});
