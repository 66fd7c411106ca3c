import createClient, { createQuerySerializer, defaultPathSerializer } from "openapi-fetch";
import type { paths } from "./types";

/** The folder that the page came from, so that Weir also works behind a proxy under a path. */
export const baseUrl = new URL(".", document.baseURI).href.replace(/\/$/, "");

export const api = createClient<paths>({ baseUrl });

type Parameters<Route> = Route extends { get: { parameters: infer Get } }
  ? Get
  : Route extends { post: { parameters: infer Post } }
    ? Post
    : never;

/** A route's address, for what `api` cannot send: a download, an upload or the live feed. */
export function urlOf<Path extends keyof paths>(route: Path, params: Parameters<paths[Path]>): string {
  const { path = {}, query = {} } = params as { path?: Record<string, unknown>; query?: Record<string, unknown> };
  const search = createQuerySerializer()(query);
  return baseUrl + defaultPathSerializer(route, path) + (search && `?${search}`);
}

/** The event on `window` that tells of a request refused for want of a login. */
export const UNAUTHORIZED = "weir:unauthorized";

interface Answer<T> {
  data?: T;
  error?: unknown;
  response: Response;
}

/** The answer's body. A failure throws, in the words of the server's RFC 9457 problem document. */
export async function body<T>(request: Promise<Answer<T>>): Promise<T> {
  const { data, error, response } = await request.catch((cause: unknown) => {
    throw new Error("Weir's server did not answer.", { cause });
  });
  if (response.ok) return data as T;
  if (response.status === 401) window.dispatchEvent(new Event(UNAUTHORIZED));
  const problem = error as { detail?: string; title?: string } | undefined;
  throw new Error(problem?.detail ?? problem?.title ?? `The server answered with status ${response.status}.`);
}

/** As `body`, but null for what does not exist yet. */
export async function bodyOrNull<T>(request: Promise<Answer<T>>): Promise<T | null> {
  const answer = await request.catch(() => undefined);
  return answer?.response.status === 404 ? null : body(request);
}
