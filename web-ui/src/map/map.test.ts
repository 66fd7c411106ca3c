import { describe, expect, test, vi } from "vitest";
import type { FabricNode, Fault, Frame, Topology } from "../api/types";
import { byErrors, bySpeed } from "../pages/map/coloring";
import { directionAt, graphOf } from "./graph";
import { cellAt, cornerOf, heatGrid } from "./heatGrid";
import { layOut } from "./layout/layout";
import { latticeOf } from "./layout/lattice";
import { hitAt } from "./pointing";
import { halfOf, MOST_LINES, project } from "./scene";
import { onlyLit, UNLIT, worstShare } from "./shares";

// Fabrics of 8,192 adapters take seconds on a busy machine.
vi.setConfig({ testTimeout: 120_000 });

const range = (length: number) => Array.from({ length }, (_, i) => i);

/** Builds a topology whose GUIDs are its names. */
class Cabling {
  readonly topology: Topology = { version: "v", nodes: [], cables: [] };
  private readonly lastPort = new Map<string, number>();

  join(a: string, b: string, kindOfB: FabricNode["kind"] = "switch", kindOfA: FabricNode["kind"] = "switch") {
    this.topology.cables.push({ a: this.plug(a, kindOfA), b: this.plug(b, kindOfB), rate: "4xHDR", gbps: 200 });
    return this;
  }

  hosts(leaf: string, count: number) {
    for (const i of range(count)) this.join(leaf, `${leaf}/host${i}`, "adapter");
    return this;
  }

  private plug(guid: string, kind: FabricNode["kind"]) {
    const port = (this.lastPort.get(guid) ?? 0) + 1;
    if (port === 1)
      this.topology.nodes.push({ guid, name: guid, displayName: guid, kind, lid: this.lastPort.size + 1 });
    this.lastPort.set(guid, port);
    return { guid, port };
  }
}

/** Leaves are numbered across the pods, so that their names alone would mix the pods up. */
function fatTree(pods: number, width: number) {
  const cabling = new Cabling();
  for (const pod of range(pods)) {
    for (const i of range(width)) {
      cabling.hosts(`leaf${i * pods + pod}`, width);
      for (const j of range(width)) {
        cabling.join(`leaf${i * pods + pod}`, `spine${pod}.${j}`).join(`spine${pod}.${i}`, `core${i}.${j}`);
      }
    }
  }
  return cabling;
}

function dragonfly(size: number) {
  const cabling = new Cabling();
  for (const group of range(size + 1)) {
    for (const i of range(size)) {
      cabling.hosts(`r${i}g${group}`, 2);
      for (const j of range(i)) cabling.join(`r${i}g${group}`, `r${j}g${group}`);
      if (i >= group) cabling.join(`r${i}g${group}`, `r${group}g${i + 1}`);
    }
  }
  return cabling;
}

/** A switch for each tuple of coordinates, with a cable wherever two differ in one place by a step that `joins`. */
function grid(sides: number[], joins: (step: number, side: number) => boolean, missing = -1) {
  const places = sides.reduce((all: number[][], side) => all.flatMap((p) => range(side).map((i) => [...p, i])), [[]]);
  const cabling = new Cabling();
  let cables = 0;
  for (const place of places) {
    cabling.hosts(place.join(), 1);
    sides.forEach((side, d) => {
      for (const i of range(place[d]!)) {
        if (joins(place[d]! - i, side) && cables++ !== missing) cabling.join(place.join(), place.with(d, i).join());
      }
    });
  }
  return cabling;
}

const JOINS = {
  mesh: (step: number) => step === 1,
  torus: (step: number, side: number) => step === 1 || step === side - 1,
  hyperX: () => true,
};

function irregular(switches: number) {
  const cabling = new Cabling();
  let seed = 1;
  for (const i of range(switches)) {
    cabling.hosts(`s${i}`, 1);
    for (let cable = 0; cable < 3; cable++)
      cabling.join(`s${i}`, `s${(seed = (seed * 48271) % 2147483647) % switches}`);
  }
  return cabling;
}

const SIZE = { width: 900, height: 600 };
const WHOLE = { k: 1, x: 0, y: 0 };

function laidOut({ topology }: { topology: Topology }) {
  const graph = graphOf(topology);
  const layout = layOut(graph);
  return { graph, layout, seat: (name: string) => layout.seats.get(graph.vertices.get(name)!)! };
}

describe("a tree", () => {
  test("has a row for each level and keeps pods together, whatever the names", () => {
    const { layout, seat } = laidOut(fatTree(3, 2));
    expect(layout.levels).toEqual(["Leaf", "Spine", "Core"]);
    expect(seat("leaf0").y).toBeGreaterThan(seat("spine0.0").y);
    expect(range(6).sort((a, b) => seat(`leaf${a}`).x - seat(`leaf${b}`).x)).toEqual([0, 3, 1, 4, 2, 5]);
    expect(layout.captions.map(({ kind }) => kind)).toEqual(["pod", "pod", "pod"]);
  });

  test("does not depend on the order of nodes and cables", () => {
    const { topology } = fatTree(3, 3);
    const forward = laidOut({ topology });
    const backward = laidOut({
      topology: { ...topology, nodes: topology.nodes.toReversed(), cables: topology.cables.toReversed() },
    });
    for (const { node } of forward.graph.switches) expect(backward.seat(node.guid).x).toBe(forward.seat(node.guid).x);
  });

  test("keeps a spine with a management host, and a leaf without hosts, in their rows", () => {
    const cabling = fatTree(2, 4).hosts("spine0.0", 1).join("core0.0", "sharp", "aggregationNode");
    for (const i of range(4)) cabling.join("idle", `spine1.${i}`);
    const { seat } = laidOut(cabling);
    expect(seat("spine0.0").y).toBe(seat("spine1.1").y);
    expect(seat("core0.0").y).toBe(seat("core1.1").y);
    expect(seat("idle").y).toBe(seat("leaf0").y);
  });

  test("keeps a pod without hosts below the core", () => {
    const cabling = fatTree(2, 2).join("idle spine", "core0.0").join("idle spine", "core0.1");
    const { layout, seat } = laidOut(cabling.join("idle leaf", "idle spine"));
    expect(layout.levels).toHaveLength(3);
    expect([seat("idle spine").y, seat("idle leaf").y]).toEqual([seat("spine0.0").y, seat("leaf0").y]);
  });

  test("draws the rails that serve the same hosts as one pod, and a service branch as none", () => {
    const cabling = new Cabling().hosts("service leaf", 2).join("service leaf", "service spine");
    cabling.join("service spine", "core0.0");
    for (const [pod, rail, i] of range(32).map((n) => [n % 2, (n >> 1) % 4, n >> 3] as const)) {
      const leaf = `leaf${3 - rail}.${pod}.${i}`;
      for (const j of range(4)) {
        cabling.join(leaf, `host${pod}.${i}.${j} mlx5_${rail}`, "adapter").join(leaf, `spine${pod}.${rail}.${j}`);
        cabling.join(`spine${pod}.${rail}.${i}`, `core${i}.${j}`);
      }
    }
    const { layout, seat } = laidOut(cabling);
    const numbers = (wanted: string) => layout.captions.filter(({ kind }) => kind === wanted).map((c) => c.number);
    expect(numbers("pod")).toEqual([1, 2]);
    expect(numbers("rail")).toEqual([0, 1, 2, 3, 0, 1, 2, 3]);
    expect(layout.blockOf.get(seat("spine1.2.0").vertex)?.label).toBe("Spine, pod 2, rail 2");
  });

  test("keeps its pods and cores when hosts sit on a core, or on leaves outside the pods", () => {
    const cabling = fatTree(4, 4).hosts("core0.0", 1).hosts("on cores", 4).hosts("across", 4);
    for (const i of range(4)) cabling.join("on cores", `core${i}.1`).join("across", `spine${i}.2`);
    const { layout, seat } = laidOut(cabling);
    expect(layout.captions.map(({ kind }) => kind)).toEqual(["pod", "pod", "pod", "pod"]);
    expect(new Set(range(16).map((n) => seat(`core${n % 4}.${n >> 2}`).y))).toEqual(new Set([0]));
    expect([seat("on cores").y, seat("across").y]).toEqual([1, 1]);
    expect([...layout.seats.values()].filter(({ x }) => !Number.isFinite(x))).toEqual([]);
  });

  test("names rails, and zones that a thin bridge joins", () => {
    const cabling = new Cabling().join("spine0", "bridge").join("spine1", "bridge");
    for (const leaf of range(8)) {
      cabling.join(`leaf${leaf}`, `spine${leaf >> 2}`);
      for (const host of range(3)) cabling.join(`leaf${leaf}`, `node${leaf >> 1}.${host} hca${leaf % 2}`, "adapter");
    }
    expect(
      laidOut(cabling)
        .layout.blocks.map(({ label }) => label)
        .slice(0, 3),
    ).toEqual(["Leaf, zone 1, rail 0", "Leaf, zone 1, rail 1", "Spine, zone 1"]);
  });

  test("of 8,192 adapters folds into two bundles a pod, and unfolds the pod that is zoomed into", () => {
    const { layout } = laidOut(fatTree(32, 16));
    expect(project(layout, SIZE, WHOLE).trunks).toHaveLength(64);
    const near = project(layout, SIZE, { k: 30, x: -13_000, y: 0 });
    expect(near.trunks.filter(({ directions }) => directions.length === 1).length).toBeGreaterThanOrEqual(256);
    expect(near.trunks.length).toBeLessThanOrEqual(MOST_LINES);
  });
});

test("a dragonfly is a ring of its groups", () => {
  const { layout } = laidOut(dragonfly(4));
  const groups = layout.blocks.map(({ seats }) => seats.map(({ vertex }) => vertex.node.guid.slice(-1)).join(""));
  expect(groups).toEqual(["0000", "1111", "2222", "3333", "4444"]);
});

test.each([
  ["mesh", [6, 4], -1],
  ["torus", [7, 5], -1],
  ["torus", [7, 5], 20],
  ["torus", [4, 4], -1],
  ["torus", [6, 5, 3], -1],
  ["hyperX", [5, 4], -1],
  ["hyperX", [5, 4], 9],
] as const)(
  "a %s of %j without cable %i gets coordinates in which every cable keeps to a row",
  (kind, sides, missing) => {
    const { graph, layout } = laidOut(grid([...sides], JOINS[kind], missing));
    const lattice = latticeOf(graph.switches)!;
    expect([layout.shape, lattice.sides]).toEqual(["grid", sides]);
    const place = (cell: number) =>
      sides.map((side, d) => Math.floor(cell / sides.slice(0, d).reduce((a: number, b) => a * b, 1)) % side);
    lattice.cells.forEach((vertex, cell) => {
      for (const peer of vertex!.switches) {
        const steps = place(lattice.cells.indexOf(peer)).map((at, d) => Math.abs(at - place(cell)[d]!));
        expect(steps.flatMap((step, d) => (step ? [JOINS[kind](step, sides[d]!)] : []))).toEqual([true]);
      }
    });
  },
);

test.each([
  ["nothing", new Cabling()],
  ["one switch", new Cabling().hosts("s", 3)],
  ["two adapters back to back", new Cabling().join("a", "b", "adapter", "adapter")],
  ["switches without hosts", new Cabling().join("a", "b").join("b", "c")],
  ["a switch cabled to itself", new Cabling().hosts("s", 2).join("s", "s")],
  ["islands", fatTree(2, 2).hosts("alone", 2).join("x", "y")],
  ["a tree", fatTree(8, 8)],
  ["a dragonfly", dragonfly(20)],
  ["a torus", grid([8, 6, 5], JOINS.torus)],
  ["an irregular network", irregular(200)],
])("%s: every switch is in sight, and every cable between two is in one bundle", (_, cabling) => {
  const { graph, layout } = laidOut(cabling);
  const { boxes, trunks, locals, outlines } = project(layout, SIZE, WHOLE);
  const inside = boxes.filter(({ x, y }) => x > 0 && x < SIZE.width && y > 0 && y < SIZE.height);
  expect(inside).toHaveLength(graph.switches.length);
  const shown = [...trunks, ...locals].flatMap((line) => line.directions).concat(outlines.flatMap((o) => o.hidden));
  const wanted = cabling.topology.cables.flatMap(({ a, b }, cable) =>
    a.guid !== b.guid && [a, b].every(({ guid }) => graph.vertices.get(guid)!.node.kind === "switch") ? [cable] : [],
  );
  expect(shown.map((direction) => direction >> 1).sort((a, b) => a - b)).toEqual(wanted);
});

test("a bundle shows and selects the worst link that leaves the nearer end", () => {
  const { graph, layout } = laidOut(new Cabling().join("leaf", "spine").join("spine", "leaf").hosts("leaf", 2));
  const scene = project(layout, SIZE, WHOLE);
  const shares = Float32Array.of(0.25, NaN, 0.5, 0.75, 0, 0, 0, 0);
  const at = (back: boolean) => hitAt(scene, shares, halfOf(scene.trunks[0]!, back)[1]);
  expect(at(false)).toEqual({ direction: directionAt(graph, { guid: "leaf", port: 2 }), among: 2 });
  expect(at(true)).toEqual({ direction: directionAt(graph, { guid: "spine", port: 2 }), among: 2 });
  expect(hitAt(scene, shares, { x: 1, y: 1 })).toBeUndefined();
  expect(
    [
      [0, 3],
      [1, 2],
      [2, 3],
    ].map((bundle) => worstShare(onlyLit(shares, [0, 1]), bundle)),
  ).toEqual([0.25, NaN, UNLIT]);
});

test.each([2, 16])("the heat map of pods %i wide has a cell in sight for every port", (width) => {
  const { graph, layout } = laidOut(fatTree(2 * width, width));
  const cells = heatGrid(layout, SIZE);
  const lost = graph.switches.filter((vertex) =>
    [...vertex.ports.keys()].some((port) => {
      const { x, y } = cornerOf(cells, cells.rows.indexOf(vertex), port);
      const found = cellAt(cells, { x: x + 0.5, y: y + 0.5 });
      return x > SIZE.width || y > SIZE.height || found?.vertex !== vertex || found.port !== port;
    }),
  );
  expect(lost.length).toBe(0);
});

test("a link is slow beside its own tier, not beside a faster one", () => {
  const cabling = fatTree(2, 2);
  for (const cable of cabling.topology.cables) if (cable.b.guid.includes("host")) cable.gbps = 100;
  cabling.topology.cables[2]!.gbps = 100;
  const { shares } = bySpeed(laidOut(cabling).layout);
  expect(range(shares.length).filter((direction) => shares[direction]! > 0.5)).toEqual([4, 5]);
});

test("errors colour both directions of a cable, and leave an unread one unknown", () => {
  const { graph } = laidOut(new Cabling().hosts("s", 3));
  const fault = { kind: "symbolErrors", severity: "critical", guid: "s", port: 1 } as Fault;
  const frame = { utilization: [0, 0, 0, 0, null, null] } as Frame;
  expect([...byErrors(graph, frame, [fault]).shares]).toEqual([1, 1, 0, 0, NaN, NaN]);
});
