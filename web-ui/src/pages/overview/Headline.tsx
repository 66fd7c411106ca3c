import { CircleCheck, Info, OctagonAlert, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import type { State } from "./state";

const ICONS = { good: CircleCheck, warning: TriangleAlert, bad: OctagonAlert, accent: Info, plain: Info };

export function Headline({ state: { tone, word, sentence }, children }: { state: State; children?: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className={`overview-headline ${tone}`} data-testid="fabric-state">
      <Icon />
      <h2 aria-live="polite">{word}</h2>
      <p>{sentence}</p>
      {children}
    </div>
  );
}
