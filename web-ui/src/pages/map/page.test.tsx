import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import type { Bottleneck, Diagnosis, Frame, Verdict } from "../../api/types";
import { EstimatedStall } from "../../design/parts";
import { colorsFor } from "./coloring";
import { FindingList } from "./FindingList";
import { jobsNote, roots } from "./findings";
import { HotLinkTable } from "./HotLinkTable";
import { readSelection, withSelection } from "./selection";

const guid = "0x00000000000000ab";

test("a hot link shows both ends as text, its rate, and an unknown stall as unknown", () => {
  const peer = { guid: "0x00000000000000cd", port: 1, name: "elm7", label: "1" };
  const link = {
    guid,
    port: 12,
    name: "<script>",
    label: "1/6/2",
    peer,
    gbps: 200,
    utilization: 0.5,
    stall: null,
  };
  const html = renderToStaticMarkup(<HotLinkTable links={[link]} selected={undefined} onSelect={() => {}} />);
  expect(html).not.toContain("<script>");
  expect(html.replace(/<[^>]+>/g, "")).toMatch(
    /&lt;script&gt; port 12 \(1\/6\/2\) → elm7 port 1.*50\.0% 100 Gb\/s.*unknown/,
  );
});

test("marks show only where they are counted", () => {
  const end = { guid, port: 2, name: "ash", label: null };
  const text = (marked: number | null) => {
    const link = { ...end, peer: end, gbps: 100, utilization: 1, stall: 0, marked };
    return renderToStaticMarkup(<HotLinkTable links={[link]} selected={undefined} onSelect={() => {}} />).replace(
      /<[^>]+>/g,
      "",
    );
  };
  expect(text(0.04)).toContain("4.0% marked");
  expect(text(null)).not.toContain("marked");
  const frame = (marked: (number | null)[]) => ({ marked }) as Frame;
  expect(colorsFor(frame([]), "stall")).not.toHaveProperty("marked");
  expect(colorsFor(frame([null, 0]), "stall")).toHaveProperty("marked");
});

test.each([true, false])("a stall is marked as estimated: %s", (stallEstimated) => {
  const end = { guid, port: 2, name: "ash", label: null };
  const link = { ...end, peer: end, gbps: 100, utilization: 0.3, stall: 0.25, stallEstimated };
  const table = renderToStaticMarkup(<HotLinkTable links={[link]} selected={undefined} onSelect={() => {}} />);
  expect(table.replace(/<[^>]+>/g, "").includes("25.0% estimated")).toBe(stallEstimated);
  expect(renderToStaticMarkup(<EstimatedStall when={stallEstimated} />).includes("Stall estimated")).toBe(
    stallEstimated,
  );
});

test("the ports of one root are one row, with their losses added up and their names as text", () => {
  const group = [3, 4].map((port) => ({ guid, port }));
  const peer = { guid: "0x00000000000000cd", port: 1, name: "elm7", label: null };
  const bottlenecks = group.map((port): Bottleneck => ({
    ...port,
    group,
    kind: "tooLittleCapacity",
    confidence: "low",
    share: 0.4,
    lostGbps: 60,
    throttles: false,
    victims: [],
    jobs: [],
    flows: [],
    link: { ...port, name: "<i>oak", label: null, peer, gbps: 200, utilization: 1, stall: 0 },
    sentence: "Add cables.",
  }));
  const findings = roots({ bottlenecks } as Diagnosis);
  const html = renderToStaticMarkup(<FindingList findings={findings} note="" onSelect={() => {}} />);
  expect(html.replace(/<[^>]+>/g, "")).toBe(
    "Oversubscription on 2 links 40.0% of the time · 120 Gb/s lost &lt;i&gt;oak port 3 → elm7 port 1 Add cables. Confidence: low.",
  );
});

test("jobs that could not be judged are not counted as unharmed", () => {
  const jobs = ["noSign", "tooLittleData", "tooLittleData", "fabric"].map((verdict) => ({ verdict }) as Verdict);
  expect(jobsNote(jobs)).toBe("No sign of slowing: 1. Too little data: 2.");
});

test("a selection survives the address, replaces the last one and keeps the other settings", () => {
  const search = withSelection(new URLSearchParams(`color=stall&switch=${guid}`), { link: { guid, port: 7 } });
  expect(search.toString()).toBe(`color=stall&link=${guid}-7`);
  expect(readSelection(search)).toEqual({ link: { guid, port: 7 } });
});

test.each(["", "link=", "link=leaf1-3", `link=${guid}`, `link=${guid}-x`])("“%s” selects nothing", (query) => {
  expect(readSelection(new URLSearchParams(query))).toBeUndefined();
});
