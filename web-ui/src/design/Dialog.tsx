import { useEffect, useRef, type ReactNode } from "react";
import { CloseButton } from "./parts";

/** Modal for as long as it is rendered. The browser traps the focus, and closes it, and nothing behind it, on Escape. */
export function Dialog({ title, onClose, children }: { title: string; onClose: () => void; children: ReactNode }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    if (!dialog.current?.open) dialog.current?.showModal();
  }, []);
  return (
    <dialog
      ref={dialog}
      className="panel"
      aria-label={title}
      onClose={onClose}
      onKeyDown={(event) => event.key === "Escape" && event.stopPropagation()}
    >
      <header>
        <h2 className="clipped">{title}</h2>
        <div className="actions">
          <CloseButton onClick={() => dialog.current?.close()} />
        </div>
      </header>
      <div className="panel-body">{children}</div>
    </dialog>
  );
}
