// The checker's results as a list that an operator can tick off.
import { counted, portName } from "../../units/format";
import type { Advice } from "./queries";

export interface Check {
  claim: string;
  result: "passed" | "failed" | "unchecked" | "asBefore";
  details: string[];
}

const check = (claim: string, passed: boolean, details: string[]): Check =>
  passed ? { claim, result: "passed", details: [] } : { claim, result: "failed", details };

export function checksOf({ safety, transition, steps }: Pick<Advice, "safety" | "transition" | "steps">): Check[] {
  // Advice never adds a loop, so only tables in force that had one can have handed it on.
  const hadLoop = transition != null && transition.creditLoopBefore !== "none";
  const withSwitches = "Traffic from and to switches adds no credit loop";
  const checks: Check[] = [
    check("Every host reaches every other", safety.unreachable === 0, [
      `No route for ${counted(safety.unreachable, "pair")}.`,
      ...safety.examples,
    ]),
    check(
      "Traffic between hosts cannot deadlock",
      !safety.creditLoop,
      safety.loop.map((link) => `${portName(link)} → ${portName(link.to)}`),
    ),
    check("Every switch reaches every address", safety.unreachableAnywhere === 0, [
      `No route for ${counted(safety.unreachableAnywhere, "pair")} of a switch and a LID.`,
    ]),
    safety.creditLoopAnywhere && hadLoop
      ? {
          claim: "A credit loop with the traffic from and to switches",
          result: "asBefore",
          details: ["The tables in force have one already. It does not come from this advice."],
        }
      : check(withSwitches, !safety.creditLoopAnywhere, [
          "There is a credit loop if the switches' own traffic is counted.",
        ]),
  ];
  if (transition?.creditLoopBefore === "betweenHosts") {
    checks.push({
      claim: "A credit loop between hosts",
      result: "asBefore",
      details: ["The tables in force have one. It ends once every switch holds the advised tables."],
    });
  }
  if (safety.unchecked.length > 0) {
    checks.push({ claim: "Every destination was checked", result: "unchecked", details: safety.unchecked });
  }
  const stages = transition?.stages ?? 1;
  const claim = `${stages > 1 ? `Each of the ${stages} stages` : "The change"} is safe while only some switches have it`;
  if (steps && transition) {
    const lost = transition.newlyUnreachable;
    const losses = lost > 0 ? [`${counted(lost, "pair")} would lose a route.`] : [];
    checks.push(check(claim, transition.safe, [...losses, ...transition.hazards]));
  } else if (steps) {
    checks.push({ claim, result: "unchecked", details: ["Weir does not know the tables in force."] });
  }
  return checks;
}
