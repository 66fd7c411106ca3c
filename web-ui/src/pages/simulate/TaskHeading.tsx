import type { ReactNode } from "react";
import { Badge, PageTitle, Provenance, Refusal, type Tone } from "../../design/parts";
import { useCancel, type Task } from "./queries";
import type { Kind } from "./settings";

const STATES: Record<Task["state"], [string, Tone]> = {
  queued: ["Waiting", "plain"],
  running: ["Running", "accent"],
  done: ["Done", "good"],
  cancelled: ["Cancelled", "plain"],
  timedOut: ["Timed out", "warning"],
  failed: ["Failed", "bad"],
  interrupted: ["Interrupted", "warning"],
};

export function TaskState({ task }: { task: Task }) {
  const [text, tone] = STATES[task.state];
  return <Badge tone={tone}>{text}</Badge>;
}

/** What a task is, how far it has come, and why it stopped if it did not finish. */
export function TaskHeading(props: { kind: Kind; task: Task; title: string; children?: ReactNode }) {
  const { kind, task, title, children } = props;
  const cancel = useCancel(kind, task.id);
  const marks = (
    <>
      <Provenance of="simulated" />
      <span role="status" data-testid="task-state">
        <TaskState task={task} />
      </span>
    </>
  );
  return (
    <>
      <PageTitle title={title} marks={marks}>
        {!task.ended && (
          <>
            <span className="muted">{task.progress?.step}</span>
            <progress aria-label="Progress" value={task.progress?.done} />
            <button disabled={!cancel.isIdle && !cancel.isError} onClick={() => cancel.mutate()}>
              Cancel
            </button>
          </>
        )}
        {children}
      </PageTitle>
      <Refusal of={cancel} />
      {task.problem && task.state !== "cancelled" && (
        <p className="banner bad" role="alert">
          {task.problem}
        </p>
      )}
    </>
  );
}
