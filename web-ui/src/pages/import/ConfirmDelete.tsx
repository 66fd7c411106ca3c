import type { ReactNode } from "react";
import { Dialog } from "../../design/Dialog";
import { Refusal } from "../../design/parts";
import { useDelete } from "./queries";

/** `children` say what goes with the fabric. */
export function ConfirmDelete(props: { fabric: string; onClose: () => void; children: ReactNode }) {
  const { fabric, onClose, children } = props;
  const remove = useDelete();
  return (
    <Dialog title={`Delete ${fabric}?`} onClose={onClose}>
      <div className="form">
        {children}
        <Refusal of={remove} />
        <div className="row">
          <button
            className="primary"
            disabled={remove.isPending}
            onClick={() => remove.mutate(fabric, { onSuccess: onClose })}
          >
            Delete the fabric
          </button>
          <button onClick={onClose}>Keep it</button>
        </div>
      </div>
    </Dialog>
  );
}
