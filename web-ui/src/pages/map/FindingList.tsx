import { count } from "../../units/format";
import type { Finding } from "./findings";
import type { Selection } from "./selection";

const SHOWN = 50;

interface Props {
  findings: Finding[];
  note: string;
  onSelect: (selection: Selection) => void;
}

export function FindingList({ findings, note, onSelect }: Props) {
  return (
    <ul className="findings">
      {findings.slice(0, SHOWN).map(({ key, title, figures, where, sentence, selects }) => (
        <li key={key} data-testid="finding">
          <button title={sentence} disabled={!selects} onClick={() => onSelect(selects)}>
            <strong className="clipped">{title}</strong> <span className="figures">{figures}</span>{" "}
            {where && <span className="where">{where}</span>} <span className="sentence">{sentence}</span>
          </button>
        </li>
      ))}
      {findings.length > SHOWN && <li className="note">And {count(findings.length - SHOWN)} more, in the API.</li>}
      {note && <li className="note">{note}</li>}
    </ul>
  );
}
