import { significant } from "../../units/format";
import { Link, useSearchParams } from "react-router";
import { Loaded, Panel } from "../../design/parts";
import { moment, nanos } from "../../time/instant";
import { useRecent } from "./queries";
import type { Kind } from "./settings";
import { TaskState } from "./TaskHeading";

export function Recent({ kind }: { kind: Kind }) {
  const [search] = useSearchParams();
  const address = (id: string) => `?${new URLSearchParams({ ...Object.fromEntries(search), [kind]: id })}`;
  return (
    <Panel title="Recent runs" className="recent">
      <Loaded what="the recent runs" query={useRecent(kind)}>
        {(entries) =>
          entries.length === 0 ? (
            <p className="panel-body muted">None yet.</p>
          ) : (
            <ul>
              {entries.map(({ task, network, traffic, routings, load }) => (
                <li key={task.id}>
                  <Link to={address(task.id)} aria-current={task.id === search.get(kind)}>
                    <span className="clipped">
                      {network} {traffic}
                    </span>
                    <TaskState task={task} />
                    <small className="muted clipped">
                      {routings?.join(", ") ?? (load && `load ${significant(load)}`)}
                    </small>
                    <small className="muted">{moment(nanos(task.asked), 60)}</small>
                  </Link>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Panel>
  );
}
