import { Check, Copy } from "lucide-react";
import { useState } from "react";

/** Text to paste into a terminal. Browsers offer the clipboard only over HTTPS and on loopback; a click selects it too. */
export function Command({ text }: { text: string }) {
  const [copied, setCopied] = useState<string>();
  return (
    <div className="command">
      <code>{text}</code>
      {isSecureContext && (
        <button
          className="icon"
          aria-label="Copy the command"
          title="Copy"
          onClick={() => void navigator.clipboard.writeText(text).then(() => setCopied(text))}
        >
          {copied === text ? <Check /> : <Copy />}
        </button>
      )}
    </div>
  );
}
