import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { urlOf } from "./client";
import { sweepKey } from "./fabricQuery";
import { FABRICS_KEY } from "./queries";
import type { Schema } from "./types";

export type Connection = "connecting" | "live" | "disconnected";

const RECONNECT_MS = 2000;

/** Follows the server's feed of sweeps, and has the data on screen fetched again after each. */
export function useLiveFeed(): Connection {
  const queries = useQueryClient();
  const [connection, setConnection] = useState<Connection>("connecting");

  useEffect(() => {
    let feed: EventSource;
    let retry: number | undefined;
    // A slow answer is left to finish: were each sweep to cancel it, it might never arrive.
    const refresh = (queryKey?: string[]) => void queries.invalidateQueries({ queryKey }, { cancelRefetch: false });

    function connect() {
      feed = new EventSource(urlOf("/api/v1/live", {}));
      feed.onopen = () => {
        setConnection("live");
        refresh();
      };
      feed.onmessage = (event: MessageEvent<string>) => {
        const { fabric } = JSON.parse(event.data) as Partial<Schema<"NoticeJson">>;
        if (fabric === undefined) return;
        refresh(FABRICS_KEY);
        refresh(sweepKey(fabric));
      };
      // EventSource gives up for good on an HTTP error, such as a proxy's 502 during a restart.
      feed.onerror = () => {
        feed.close();
        setConnection("disconnected");
        retry = window.setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    return () => {
      feed.close();
      window.clearTimeout(retry);
    };
  }, [queries]);

  return connection;
}
