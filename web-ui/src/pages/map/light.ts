// What the address asks to have lit: a congestion tree, a job's paths, or the paths between two hosts.
import { useMemo } from "react";
import { useSearchParams } from "react-router";
import { api, body } from "../../api/client";
import { useFabricQuery } from "../../api/fabricQuery";
import { POLL_MS } from "../../api/queries";
import type { Diagnosis, Port, Schema } from "../../api/types";
import { readPortKey } from "../../shell/address";
import { counted } from "../../units/format";
import { useIncident, type Incident } from "../incidents/queries";
import { LIGHT_PARAMETERS } from "./selection";

export interface Light {
  links: Port[];
  roots: Port[];
  sentence: string;
  estimated?: boolean;
}

const note = (sentence: string): Light => ({ links: [], roots: [], sentence });

/** The root that has this port, with the links that wait for it. Failing that, the port alone. */
export function treeAt(place: Port, diagnosis: Diagnosis | null | undefined, otherwise: string): Light {
  const ports = diagnosis?.bottlenecks.filter(({ group }) =>
    group.some(({ guid, port }) => guid === place.guid && port === place.port),
  );
  const root = ports?.[0];
  if (!root) return { links: [place], roots: [], sentence: otherwise };
  const links = [...root.group, ...ports.flatMap(({ victims }) => victims)];
  return { links, roots: root.group, sentence: root.sentence, estimated: true };
}

/** The trees at both ends of all its links. */
function treesOf({ places, sentence }: Incident, diagnosis: Diagnosis | null | undefined): Light {
  const trees = places
    .flatMap(({ guid, port, peerGuid, peerPort }) => [
      { guid, port },
      ...(peerGuid && peerPort ? [{ guid: peerGuid, port: peerPort }] : []),
    ])
    .map((end) => treeAt(end, diagnosis, ""))
    .filter(({ roots }) => roots.length > 0);
  if (trees.length === 0) return { ...note(`${sentence} It holds no traffic back at the time shown.`), links: places };
  return {
    links: trees.flatMap(({ links }) => links),
    roots: trees.flatMap(({ roots }) => roots),
    sentence: trees.length === 1 ? trees[0]!.sentence : sentence,
    estimated: true,
  };
}

export function alongPaths({ paths, estimated }: Schema<"PathJson">): Light {
  const failed = paths.filter(({ outcome }) => outcome !== "delivered");
  const outcomes = failed.map(
    ({ source, destination, outcome }) => ` ${source.name} → ${destination.name}: ${outcome}.`,
  );
  const links = paths.flatMap(({ hops }) => hops.map(({ link }) => link));
  const sentence = `${counted(paths.length, "pair")} of adapters, over ${counted(links.length, "link")}.`;
  return { links, roots: [], sentence: sentence + outcomes.join(""), estimated };
}

export function useLight(diagnosis: Diagnosis | null | undefined): Light | undefined {
  const [search] = useSearchParams();
  const [number = "", root = "", job = "", source = "", destination = ""] = LIGHT_PARAMETERS.map(
    (name) => search.get(name) ?? "",
  );
  const { data: incident, error: incidentError } = useIncident(number);
  const { data: used, error: jobError } = useFabricQuery({
    key: ["lit-job", job],
    extent: "moment",
    everyMs: POLL_MS,
    enabled: job !== "",
    ask: async (id, query, signal) => ({
      job,
      links: await body(
        api.GET("/api/v1/fabrics/{id}/jobs/{job}/links", { params: { path: { id, job }, query }, signal }),
      ),
    }),
  });
  const { data: paths, error: pathError } = useFabricQuery({
    key: ["lit-path", source, destination],
    extent: "moment",
    everyMs: POLL_MS,
    enabled: source !== "" && destination !== "",
    ask: (id, period, signal) => {
      const params = { path: { id }, query: { ...period, source, destination } };
      return body(api.GET("/api/v1/fabrics/{id}/path", { params, signal }));
    },
  });

  return useMemo(() => {
    const waiting = (error: Error | null, what: string) => note(error?.message ?? `Loading ${what}…`);
    if (number) {
      if (incident === null) return note(`This fabric has no incident ${number}.`);
      if (!incident) return waiting(incidentError, "the incident");
      return treesOf(incident, diagnosis);
    }
    if (root) {
      const place = readPortKey(root);
      if (!place) return note(`“${root}” names no port. A port is written GUID-NUMBER.`);
      return treeAt(place, diagnosis, "This link is no root of congestion at the time shown.");
    }
    if (job) {
      if (jobError || used?.job !== job) return waiting(jobError, "the job's paths");
      return { ...note(`Job ${job} uses ${counted(used.links.length, "link")}.`), links: used.links, estimated: true };
    }
    if (source && destination) return paths && !pathError ? alongPaths(paths) : waiting(pathError, "the paths");
    return undefined;
  }, [number, root, job, source, destination, incident, incidentError, used, jobError, paths, pathError, diagnosis]);
}
