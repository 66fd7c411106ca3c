package weir.ingest.agents;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.TestFabric;
import weir.fabric.sweep.Shard;
import weir.ingest.ChildCollector;
import weir.ingest.Ibsim;
import weir.ingest.OpenSm;
import weir.ingest.mad.MadSettings;

/** On ibsim, a running OpenSM dies of a PortSamplesControl that is sent to its port. */
@Timeout(120)
class SubnetManagersTest {
    private final TestFabric fabric = TestFabric.tree(2, 2, 2);

    @ParameterizedTest
    @CsvSource({
        "mad, spine0, host3 mlx5_0",
        "mad, host0 mlx5_0, leaf1",
        "perfquery, spine0, host3 mlx5_0",
        "perfquery, host0 mlx5_0, leaf1"
    })
    void aMasterAndItsStandbyAreReadButNotAskedForTheirTick(String source, String first, String second)
            throws Exception {
        try (Ibsim ibsim = Ibsim.start(fabric.topology());
                OpenSm master = OpenSm.start(ibsim, fabric.guid(first), "-p", 9);
                OpenSm standby = OpenSm.start(ibsim, fabric.guid(second), "-p", 1);
                ChildCollector collector =
                        new ChildCollector(ibsim, source, Shard.WHOLE, Duration.ofDays(1), MadSettings.defaults())) {
            List<String> headers = ibsim.packetsDuring(() -> List.of(collector.sweep(), collector.sweep()));

            assertThat(headers)
                    .filteredOn(header -> header.startsWith("04", 2) && header.startsWith("0010", 32))
                    .hasSizeGreaterThanOrEqualTo(fabric.topology().nodeCount() - 2);
            assertThat(collector.sweep().ports()).hasSize(fabric.topology().linkCount());
            assertThat(List.of(master, standby)).allMatch(OpenSm::isAlive);
        }
    }
}
