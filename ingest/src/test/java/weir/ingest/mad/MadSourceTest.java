package weir.ingest.mad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Register;
import weir.fabric.sweep.Shard;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.SourceException;
import weir.ingest.ChildCollector;
import weir.ingest.ChildCollector.Swept;
import weir.ingest.Ibsim;
import weir.ingest.tools.ToolSettings;

@Timeout(90)
class MadSourceTest {
    private final TestFabric fabric = TestFabric.tree(2, 3, 2);

    @Test
    void givesTheValuesOfPerfquery() throws Exception {
        try (Ibsim ibsim = Ibsim.start(fabric.topology())) {
            SplittableRandom random = new SplittableRandom(5);
            for (PortId port : List.of(fabric.port("leaf1", 4), fabric.port("host5 mlx5_0", 1))) {
                for (Counter counter : Counter.values()) {
                    if (counter.code() <= Counter.VL15_DROPPED.code()) {
                        long most = (1L << counter.basic().bits()) - 1;
                        ibsim.set(port, counter.basic(), random.nextLong(most / 2, most - most / 8));
                    }
                }
                ibsim.set(port, Counter.XMIT_DATA.extended(), Long.MIN_VALUE + 77);
                ibsim.set(port, Counter.RCV_DATA.extended(), 1L << 54);
                ibsim.set(port, Counter.MULTICAST_RCV_PACKETS.extended(), 1L << 40);
            }
            Swept direct = sweepOnce(ibsim, "mad");
            Swept tool = sweepOnce(ibsim, "perfquery");
            assertThat(direct.problems()).isEmpty();
            assertThat(direct.ports()).containsExactlyInAnyOrderElementsOf(tool.ports());
            assertThat(direct.readings().registers())
                    .filteredOn(register -> !register.equals(Counter.QP1_DROPPED.basic()))
                    .containsExactlyElementsOf(tool.readings().registers());
            for (int row = 0; row < direct.readings().size(); row++) {
                int toolRow = tool.ports().indexOf(direct.readings().portId(row));
                for (Register register : tool.readings().registers()) {
                    // The queries between the two readings count as traffic.
                    long slack =
                            register.counter().label().matches(".*(Data|(?<!Multicast(Xmit|Rcv))Pkts)") ? 500_000 : 0;
                    assertThat(tool.readings().value(toolRow, register)
                                    - direct.readings().value(row, register))
                            .as("%s of %s", register, direct.readings().portId(row))
                            .isBetween(0L, slack);
                }
            }
        }
    }

    @Test
    void theFabricReceivesNothingButGets() throws Exception {
        try (Ibsim ibsim = Ibsim.start(fabric.topology());
                ChildCollector collector = collector(ibsim, "mad")) {
            List<String> headers =
                    ibsim.packetsDuring(() -> List.of(collector.sweep(), collector.sweep(), collector.sweep()));
            assertThat(headers).allMatch(header -> header.startsWith("01", 6));
            // ibsim gives no Tick, so it is not asked of congestion.
            for (Attribute attribute : EnumSet.range(Attribute.NODE_INFO, Attribute.PORT_COUNTERS_EXTENDED)) {
                assertThat(headers)
                        .as(attribute.toString())
                        .anyMatch(header -> Integer.parseInt(header, 2, 4, 16) == attribute.managementClass()
                                && Integer.parseInt(header, 32, 36, 16) == attribute.id());
            }
        }
    }

    @Test
    void aSilentSwitchIsAGapUntilItAnswers() throws Exception {
        try (Ibsim ibsim = Ibsim.start(fabric.topology());
                ChildCollector collector = collector(ibsim, "mad")) {
            collector.sweep();
            ibsim.silence(fabric.guid("leaf1"));
            Swept swept = collector.sweep();
            assertThat(swept.ports()).contains(fabric.port("leaf2", 1)).doesNotContain(fabric.port("leaf1", 1));
            assertThat(swept.problems()).anyMatch(problem -> problem.matches("Switch leaf1 .* did not answer.*"));
            ibsim.revive(fabric.guid("leaf1"));
            assertThat(collector.sweep().ports()).hasSize(fabric.topology().linkCount());
        }
    }

    @Test
    void aMissingLibraryOrAdapterGivesTheRemedy() {
        assertThatThrownBy(() -> UmadPort.load("libweir-absent.so.3"))
                .hasMessageContaining("apt-get install libibumad3");
        try (MadSource source =
                new MadSource(ToolSettings.defaults().withAdapter("absent0", 1), MadSettings.defaults())) {
            assertThatThrownBy(() -> source.sweep(new Slot(0, 1), () -> ReadTime.wall(0)))
                    .isInstanceOf(SourceException.class)
                    .hasMessageContainingAll("absent0", "ib_umad");
        }
    }

    private static Swept sweepOnce(Ibsim ibsim, String source) throws Exception {
        try (ChildCollector collector = collector(ibsim, source)) {
            return collector.sweep();
        }
    }

    private static ChildCollector collector(Ibsim ibsim, String source) throws IOException {
        return new ChildCollector(ibsim, source, Shard.WHOLE, Duration.ofDays(1), MadSettings.defaults());
    }
}
