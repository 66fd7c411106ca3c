package weir.formats;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import weir.fabric.Guid;
import weir.fabric.demand.MessageTrace;
import weir.fabric.demand.NamedDemand;
import weir.fabric.demand.Roles;
import weir.fabric.plan.CablingPlan;

/**
 * What an operator's own spreadsheets hold. A sheet that was not given is empty.
 *
 * @param hostMap hosts by node or port GUID
 */
public record Sheets(
        Roles roles, NamedDemand demand, Map<Guid, String> hostMap, CablingPlan plan, MessageTrace messages) {
    public Sheets {
        hostMap = Collections.unmodifiableMap(new TreeMap<>(hostMap));
    }
}
