import { peerOf, type Graph, type Vertex } from "../graph";

/** A branch for a few service hosts is no pod, beside one with this many times its switches. */
const DWARFED = 8;

/** Adapters are named "host device". A name that repeats is the factory's, and tells no host. */
function hostsOf(graph: Graph, branch: Vertex[]): Set<string> {
  const adapters = new Set(branch.flatMap(({ hostLinks }) => hostLinks.map((direction) => peerOf(graph, direction))));
  const tally = new Map<string, number>();
  for (const { node } of adapters) tally.set(node.name, (tally.get(node.name) ?? 0) + 1);
  return new Set([...tally].filter(([, count]) => count === 1).map(([name]) => name.trim().split(/\s+/)[0]!));
}

/**
 * The pods among these branches of leaves and spines, each as its branches. Where each rail has its own spines, the
 * branches that serve the same hosts are one pod.
 */
export function podsOf(graph: Graph, branches: Vertex[][]): Vertex[][][] {
  const pods: { hosts: Set<string>; branches: Vertex[][] }[] = [];
  for (const branch of branches) {
    const served = hostsOf(graph, branch);
    const pod = pods.find(
      ({ hosts }) => 2 * [...served].filter((host) => hosts.has(host)).length > Math.max(hosts.size, served.size),
    );
    if (pod) pod.branches.push(branch);
    else pods.push({ hosts: served, branches: [branch] });
  }
  const largest = Math.max(...pods.map((pod) => pod.branches.flat().length));
  return pods.map((pod) => pod.branches).filter((pod) => DWARFED * pod.flat().length > largest);
}
