import { useHotLinks } from "../../api/queries";
import type { Fabric, Port } from "../../api/types";
import { Notice, Outdated, Panel, Pending, Provenance } from "../../design/parts";
import { HotLinkTable } from "./HotLinkTable";

interface Props {
  fabric: Fabric;
  waiting: boolean;
  selected: Port | undefined;
  onSelect: (port: Port) => void;
}

export function HotLinks({ fabric, waiting, selected, onSelect }: Props) {
  const links = useHotLinks();

  function content() {
    if (links.data?.length) return <HotLinkTable links={links.data} selected={selected} onSelect={onSelect} />;
    if (waiting || links.data === null) {
      return (
        <Notice title="Waiting for the second sweep">
          A rate is the difference between two readings of a counter.
        </Notice>
      );
    }
    if (links.data) return <Notice title="No hot links">No load was measured on any link.</Notice>;
    return <Pending what="the hot links" query={links} />;
  }

  return (
    <Panel
      title="Hot links"
      marks={<Provenance of={fabric.provenance} />}
      actions={<span className="muted">Hottest first</span>}
    >
      <Outdated what="the hot links" query={links} />
      {content()}
    </Panel>
  );
}
