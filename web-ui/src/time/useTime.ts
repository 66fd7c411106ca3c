import { useSearchParams } from "react-router";
import { useFabric } from "../shell/fabric";
import type { Nanos, Range } from "./instant";
import { timelineOf, withTime, type Span } from "./timeline";

/** The shared timeline, and the ways to move it. */
export function useTime() {
  const [search, setSearch] = useSearchParams();
  const timeline = timelineOf(search, useFabric());
  return {
    ...timeline,
    /** Goes live, or back to the whole recording. */
    follow: (span?: Span) => setSearch(withTime(search, { span })),
    show: (range: Range, at?: Nanos) => setSearch(withTime(search, { range, at })),
    /** Holds the range still and moves the cursor. This leaves no trail for the back button. */
    seek: (at: Nanos) => setSearch(withTime(search, { range: timeline, at }), { replace: timeline.mode === "fixed" }),
  };
}
