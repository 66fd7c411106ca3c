import { natural, peerOf, type Graph, type Vertex } from "../graph";

/** A leaf serves a rail if this share of its adapters have one device name. */
const ALIGNED = 0.75;

/** The rail of each leaf that has one. Adapters are named "host device", and rails are the devices in order. */
export function railsOf(graph: Graph): Map<Vertex, number> {
  const devices = new Map<Vertex, string>();
  const leaves = graph.switches.filter(({ hostLinks }) => hostLinks.length > 1);
  for (const leaf of leaves) {
    const tally = new Map<string, number>();
    for (const direction of leaf.hostLinks) {
      const device = peerOf(graph, direction).node.name.trim().split(/\s+/)[1];
      if (device) tally.set(device, (tally.get(device) ?? 0) + 1);
    }
    for (const [device, adapters] of tally) if (adapters >= ALIGNED * leaf.hostLinks.length) devices.set(leaf, device);
  }
  const order = [...new Set(devices.values())].sort(natural);
  if (order.length < 2 || devices.size < ALIGNED * leaves.length) return new Map();
  return new Map([...devices].map(([leaf, device]) => [leaf, order.indexOf(device)]));
}
