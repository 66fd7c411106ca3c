import type { ReactNode } from "react";
import type { Size } from "../design/useSize";
import type { Point } from "./layout/placement";

/** A tooltip beside the pointer, on the side with more room. */
export function Tip({ at, within, children }: { at: Point; within: Size; children: ReactNode }) {
  const style = {
    ...(at.x < within.width / 2 ? { left: at.x + 14 } : { right: within.width - at.x + 14 }),
    ...(at.y < within.height / 2 ? { top: at.y + 14 } : { bottom: within.height - at.y + 14 }),
  };
  return (
    <div className="map-tip" role="tooltip" style={style}>
      {children}
    </div>
  );
}
