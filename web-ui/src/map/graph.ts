import type { FabricNode, Port, Topology } from "../api/types";
import { nodeName } from "../units/format";

/** A node with what is cabled to it. Direction 2i is cable i from a to b, and 2i+1 is its reverse, as in a frame. */
export interface Vertex {
  node: FabricNode;
  /** Its place when nodes are sorted by name, with leaf2 before leaf10. */
  rank: number;
  switches: Set<Vertex>;
  /** The directions that lead from here to adapters and routers, by port number. */
  hostLinks: number[];
  /** Every direction that leaves it, by port number. */
  ports: Map<number, number>;
}

export interface End {
  vertex: Vertex;
  port: number;
}

export interface Graph {
  topology: Topology;
  vertices: Map<string, Vertex>;
  switches: Vertex[];
  /** The end that each direction leaves. */
  ends: End[];
}

export const natural = new Intl.Collator("en", { numeric: true }).compare;
export const reverse = (direction: number) => direction ^ 1;
export const isSwitch = (vertex: Vertex) => vertex.node.kind === "switch";
export const byRank = (a: Vertex, b: Vertex) => a.rank - b.rank;

/** An aggregation node looks like an adapter, but sits inside a switch. */
export const isHost = ({ node }: Vertex) => node.kind === "adapter" || node.kind === "router";

export function graphOf(topology: Topology): Graph {
  const vertices = new Map<string, Vertex>();
  for (const node of topology.nodes)
    vertices.set(node.guid, { node, rank: 0, switches: new Set(), hostLinks: [], ports: new Map() });

  const endAt = ({ guid, port }: Port): End => {
    const vertex = vertices.get(guid);
    if (!vertex) throw new Error(`A cable ends at ${guid}, which is not in the topology.`);
    return { vertex, port };
  };
  const ends = topology.cables.flatMap(({ a, b }) => [endAt(a), endAt(b)]);
  ends.forEach(({ vertex, port }, direction) => {
    vertex.ports.set(port, direction);
    const peer = ends[reverse(direction)]!.vertex;
    if (isHost(peer)) vertex.hostLinks.push(direction);
    else if (isSwitch(peer) && peer !== vertex) vertex.switches.add(peer);
  });

  const switches = [...vertices.values()]
    .filter(isSwitch)
    .sort((a, b) => natural(nodeName(a.node), nodeName(b.node)) || natural(a.node.guid, b.node.guid));
  switches.forEach((vertex, rank) => {
    vertex.rank = rank;
    vertex.hostLinks.sort((a, b) => ends[a]!.port - ends[b]!.port);
  });
  return { topology, vertices, switches, ends };
}

/** The direction that leaves a port, or -1. */
export function directionAt(graph: Graph, { guid, port }: Port): number {
  return graph.vertices.get(guid)?.ports.get(port) ?? -1;
}

/** The port that a direction leaves, with its node's name. */
export function portAt(graph: Graph, direction: number): Port & { name: string } {
  const { vertex, port } = graph.ends[direction]!;
  return { guid: vertex.node.guid, port, name: nodeName(vertex.node) };
}

export const peerOf = (graph: Graph, direction: number) => graph.ends[reverse(direction)]!.vertex;

export function sharedNeighbours(some: Set<Vertex>, others: Set<Vertex>): number {
  let shared = 0;
  for (const peer of some) if (others.has(peer)) shared++;
  return shared;
}

/** The connected parts of a set of switches, in the order of their first members. */
export function components(members: Vertex[], joined: (a: Vertex, b: Vertex) => boolean = () => true): Vertex[][] {
  const left = new Set(members);
  const parts: Vertex[][] = [];
  for (const start of left) {
    left.delete(start);
    const part = [start];
    for (const vertex of part) {
      for (const peer of vertex.switches) {
        if (left.has(peer) && joined(vertex, peer)) {
          left.delete(peer);
          part.push(peer);
        }
      }
    }
    parts.push(part.sort(byRank));
  }
  return parts;
}
