package weir.advisor.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.fabric.Guid;
import weir.fabric.PlanarFabric;
import weir.fabric.TestFabric;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.simulator.networks.UpDownTables;

class PlanesCheckTest {
    @Test
    void onlyPairsWithinAPlaneAreCounted() {
        TestFabric fabric = TestFabric.tree(1, 2, 2);
        Topology topology = PlanarFabric.of(fabric.topology(), 4);
        Map<Guid, ForwardingTable> tables = new HashMap<>();
        UpDownTables.of(fabric.topology()).bySwitch().forEach((guid, table) -> {
            for (int plane = 1; plane <= 4; plane++) {
                tables.put(PlanarFabric.chip(guid, plane), table);
            }
        });

        assertThat(Checker.check(topology, new ForwardingTables(tables)).unreachable())
                .isZero();

        tables.remove(PlanarFabric.chip(fabric.guid("spine0"), 2));

        assertThat(Checker.check(topology, new ForwardingTables(tables)).unreachable())
                .isEqualTo(8);
    }
}
