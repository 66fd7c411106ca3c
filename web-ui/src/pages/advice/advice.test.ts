import { describe, expect, it } from "vitest";
import { checksOf } from "./checks";
import { histogram, linksOf, overloaded, type Loads } from "./loads";
import type { Advice, Status } from "./queries";
import { foremost, fromTo, headline, stretchRange } from "./story";

const score = (stretch: number, worstLoad = 1) => ({ stretch, worstLoad, jobs: [] });
const predicted = { outcome: "rebalanced", changedEntries: 1, before: score(2, 2), after: score(1.1) } as const;
const status = (number: number, state: string, rest: object = {}) =>
  ({ number, state, stale: false, predicted, measured: null, problem: null, ...rest }) as Status;

describe("the foremost advice", () => {
  it("is the newest that waits, past runs that gave nothing", () => {
    const list = [status(3, "cancelled", { predicted: null }), status(2, "offered"), status(1, "applied")];
    expect(foremost(list)?.number).toBe(2);
  });

  it("is never stale, nor overtaken by advice to change nothing", () => {
    expect(foremost([status(2, "offered", { stale: true }), status(1, "applied")])?.number).toBe(1);
    expect(foremost([status(2, "noChange"), status(1, "offered")])).toBeUndefined();
  });
});

describe("an approval", () => {
  const approved = { approval: { ended: null } };
  const ended = (cause: string) => ({ approval: { ended: { cause } } });

  it("comes before advice that a guard has refused", () => {
    expect(foremost([status(2, "offered", ended("refused")), status(1, "replaced", approved)])?.number).toBe(1);
  });
});

describe("the headline", () => {
  it("names the figure that moves", () => {
    expect(headline(status(1, "offered"))).toBe(
      "Changing 1 table entry should take the jobs' mean stretch from 2.0× to 1.1×.",
    );
    const lighter = { ...predicted, after: score(2, 1.5) };
    expect(headline(status(1, "offered", { predicted: lighter }))).toContain("load from 200% to 150%");
  });

  it("prefers what was measured, also when that is a loss", () => {
    const measured = { before: { stretch: 1.2 }, after: { stretch: 1.5 } };
    expect(headline(status(1, "applied", { measured }))).toContain("mean stretch went from 1.2× to 1.5×");
  });

  it("never writes an unknown share as zero", () => {
    expect([fromTo(null, 0.5), fromTo(0.5, null), fromTo(1, 1)]).toEqual(["50%", "50% → unknown", "100%"]);
  });
});

it("gives a range of stretch only where its ends differ", () => {
  const job = (stretch: number | null, bestStretch: number | null, speed: number) =>
    stretchRange({ id: "a", stretch, bestStretch, speed });
  expect([job(2, 1, 0.5), job(1.02, 1, 0.98), job(null, null, 0)]).toEqual(["1.0× to 2.0×", "1.0×", "stops"]);
});

describe("loads", () => {
  const node = (guid: string, kind: string) => ({ guid, kind, displayName: guid });
  const cable = (a: string, b: string, port: number) => ({ a: { guid: a, port }, b: { guid: b, port } });
  const links = linksOf({
    topology: {
      nodes: [node("leaf", "switch"), node("spine", "switch"), node("host", "adapter")],
      cables: [cable("host", "leaf", 1), cable("leaf", "spine", 2)],
    },
    before: [3, 0, null, 2],
    after: [3, 0, null, 1.01],
  } as Loads);

  it("ranks overloaded directions by their relief", () => {
    expect(overloaded(links).map(({ end, peer }) => `${end.name} ${peer.name}`)).toEqual(["spine leaf", "host leaf"]);
  });

  it("counts only known loads between switches", () => {
    expect(histogram(links).map(({ before }) => before)).toEqual([0, 0, 0, 0, 0, 1]);
    expect(histogram(links).map(({ after }) => after)).toEqual([0, 0, 0, 1, 0, 0]);
  });
});

describe("the checks", () => {
  const safety = { unreachable: 0, unreachableAnywhere: 0, loop: [], examples: [], unchecked: [] };
  const last = (transition: Advice["transition"]) =>
    checksOf({ safety, transition, steps: {} } as unknown as Advice).at(-1);

  it("do not pass a change from unknown tables", () => expect(last(null)?.result).toBe("unchecked"));

  it("tell a credit loop that was there before from one that was not", () => {
    const results = (creditLoopAnywhere: boolean, creditLoopBefore: string) =>
      checksOf({ safety: { ...safety, creditLoopAnywhere }, transition: { creditLoopBefore } } as unknown as Advice)
        .map(({ result }) => result)
        .filter((result) => result !== "passed");
    expect(results(true, "withSwitches")).toEqual(["asBefore"]);
    expect(results(false, "betweenHosts")).toEqual(["asBefore"]);
    expect(results(true, "none")).toEqual(["failed"]);
    expect(results(false, "withSwitches")).toEqual([]);
  });

  it("claim safety only for the stages of a staged change", () => {
    const check = last({ safe: true, newlyUnreachable: 0, hazards: [], stages: 3 });
    expect(check?.claim).toContain("Each of the 3 stages");
  });

  it("name the hazards of an unsafe change", () => {
    const check = last({ safe: false, newlyUnreachable: 0, hazards: ["LID 7 may loop."], stages: null });
    expect(check).toMatchObject({ result: "failed", details: ["LID 7 may loop."] });
  });
});
