import { Link } from "react-router";
import { useAddresses } from "../../shell/address";
import { UNKNOWN } from "../../units/format";
import { serious } from "../cables/faults";
import { masterOf, useManagers } from "./managers";

/** The master among the overview's figures. */
export function ManagerFigure() {
  const { data } = useManagers();
  const { value, note } = data ? masterOf(data) : { value: UNKNOWN };
  return (
    <div className={data && serious(data.faults).length > 0 ? "figure warning" : "figure"} title={data?.sentence}>
      <dt>Subnet manager{note && `, ${note}`}</dt>
      <dd className="clipped overview-name">
        <Link to={useAddresses().view("manager")}>{value}</Link>
      </dd>
    </div>
  );
}
