// The names of things in the fabric, each leading to its page.
import { Link } from "react-router";
import type { End, FabricNode } from "../api/types";
import { nodeName, portName } from "../units/format";
import { useAddresses } from "./address";

/** The link that leaves a port, with its far end if that is given. */
export function LinkName({ end, peer }: { end: End; peer?: End | null }) {
  return (
    <Link to={useAddresses().link(end)}>
      {portName(end)}
      {peer && ` → ${portName(peer)}`}
    </Link>
  );
}

export function NodeName({ node }: { node: Pick<FabricNode, "guid" | "name" | "kind"> }) {
  const addresses = useAddresses();
  return (
    <Link to={node.kind === "switch" ? addresses.switch(node.guid) : addresses.host(node.guid)}>{nodeName(node)}</Link>
  );
}

export function JobName({ id, name }: { id: string; name?: string }) {
  return <Link to={useAddresses().job(id)}>{name && name !== id ? `${name} (${id})` : id}</Link>;
}
