import { Link } from "react-router";
import { counted } from "../../units/format";
import { stageName, stateOf, troubled, usePipeline } from "./pipeline";

/** Says above every view that its figures may be late, and which stage is the cause. */
export function StageBanner() {
  const { data, error } = usePipeline();
  const [worst, ...others] = troubled(data?.stages ?? []);
  if (!worst || error) return null;
  return (
    <p className={worst.state === "failing" ? "banner bad" : "banner"} role="status" data-testid="stage-banner">
      <strong>
        {stageName(worst)}: {stateOf(worst).label.toLowerCase()}.
      </strong>{" "}
      {worst.summary} {others.length > 0 && `Also affected: ${counted(others.length, "other stage")}. `}
      <Link to="/status">See what to do</Link>
    </p>
  );
}
