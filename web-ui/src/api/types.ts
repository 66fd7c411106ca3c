// Short names for the types generated from the server's OpenAPI description.
import type { components, paths } from "../../target/generated/openapi";

export type { paths };

/** Any type of the API, by its name in the description. */
export type Schema<Name extends keyof components["schemas"]> = components["schemas"][Name];

export type Body<Path extends keyof paths> = paths[Path] extends {
  get: { responses: { 200: { content: { "application/json": infer Json } } } };
}
  ? Json
  : never;

export type Fabric = Body<"/api/v1/fabrics">[number];
export type Topology = Body<"/api/v1/fabrics/{id}/topology">;
export type FabricNode = Topology["nodes"][number];
export type Port = Topology["cables"][number]["a"];
export type End = Schema<"EndJson">;
export type Frame = Body<"/api/v1/fabrics/{id}/frame">;
export type Link = Body<"/api/v1/fabrics/{id}/hot-links">[number];
export type History = Body<"/api/v1/fabrics/{id}/links/{guid}/{port}/history">;
export type HistoryPoint = History["points"][number];
export type Gap = NonNullable<HistoryPoint["gap"]>;
export type Impacts = Body<"/api/v1/fabrics/{id}/impacts">;
export type SwitchImpact = Impacts["switches"][number];
export type Diagnosis = Body<"/api/v1/fabrics/{id}/diagnosis">;
export type Bottleneck = Diagnosis["bottlenecks"][number];
export type Fault = Diagnosis["faults"][number];
export type Verdict = Diagnosis["jobs"][number];
