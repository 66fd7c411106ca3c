package weir.ingest.perfquery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.NodeKind;
import weir.ingest.Ibsim;
import weir.ingest.tools.ManagementKey;
import weir.ingest.tools.ManagementKeys;
import weir.ingest.tools.StandIns;
import weir.ingest.tools.Tool;
import weir.ingest.tools.ToolSettings;

@Timeout(90)
class PerfquerySourceTest {
    private static final String NOTE = "echo \"$*\" >> $HERE/calls\n";
    private static final String REAL = "exec $REAL \"$@\"";

    // leaf0 has LID 3 and its hosts 4 to 7; leaf1 has 8 and its hosts 9 to 12.
    private final TestFabric fabric =
            TestFabric.tree(2, 3, 4).add("sharp", NodeKind.AGGREGATION_NODE).cable("spine1", "sharp");
    private final int ports = fabric.topology().linkCount();
    private Ibsim ibsim;
    private StandIns scripts;
    private PerfquerySource source;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        scripts = new StandIns(folder);
        ibsim = Ibsim.start(fabric.topology());
        source = new PerfquerySource(settings());
    }

    @AfterEach
    void stop() throws IOException {
        source.close();
        ibsim.close();
    }

    @Test
    void readsBasicAndExtendedCountersAndResetsNone() throws Exception {
        PortId trunk = fabric.port("leaf1", 6);
        PortId host = fabric.port("host5 mlx5_0", 1);
        long data = Long.MIN_VALUE + 12_345;
        ibsim.set(trunk, Counter.XMIT_DATA.extended(), data);
        ibsim.set(trunk, Counter.XMIT_WAIT.basic(), 4_000_000_000L);
        ibsim.set(host, Counter.SYMBOL_ERRORS.basic(), 41);

        for (int round = 0; round < 2; round++) {
            long before = System.nanoTime();
            Sweep sweep = sweep();
            Readings readings = sweep.readings();
            assertThat(sweep.problems()).isEmpty();
            assertThat(portsOf(sweep)).hasSize(ports).doesNotHaveDuplicates();
            int row = portsOf(sweep).indexOf(trunk);
            // The queries themselves add a little.
            assertThat(readings.value(row, Counter.XMIT_DATA.extended()) - data).isBetween(0L, 100_000L);
            assertThat(readings.value(row, Counter.XMIT_WAIT.basic())).isEqualTo(4_000_000_000L);
            assertThat(readings.has(row, Counter.XMIT_WAIT.extended())).isFalse();
            assertThat(readings.waitBytes(row)).isZero();
            assertThat(readings.time(row).monotonicNanos()).isBetween(before, System.nanoTime());
            assertThat(readings.value(portsOf(sweep).indexOf(host), Counter.SYMBOL_ERRORS.basic()))
                    .isEqualTo(41);
        }
    }

    @Test
    void makesTwoCallsANodeOneForFreePortsAndAsksForTheTickOnce() throws Exception {
        scripts.put(Tool.PERFQUERY, NOTE + REAL);
        sweep();
        sweep();
        // A third argument or any other option could reset.
        assertThat(scripts.lines("calls"))
                .hasSize(18 * 5 + 5 * 2)
                .allMatch(call -> call.matches("(-x |-c )?\\d+ [\\d,]+"));
        String cabled = "3 1,2,3,4,5,6";
        String free = IntStream.rangeClosed(7, 64).mapToObj(String::valueOf).collect(Collectors.joining(",", "3 ", ""));
        assertThat(callsTo(3))
                .containsExactly(cabled, "-x " + cabled, "-c 3 1", "-x " + free, cabled, "-x " + cabled, "-x " + free);
    }

    @Test
    void honoursTheCapabilityMask() throws Exception {
        scripts.put(
                Tool.PERFQUERY,
                NOTE + "[ $1 = 3 ] && { $REAL \"$@\" | sed 's/CapMask: 0x1300/CapMask: 0x100/'; exit; }\n" + REAL);
        Sweep sweep = sweep();
        int row = portsOf(sweep).indexOf(fabric.port("leaf0", 1));
        assertThat(sweep.readings().has(row, Counter.XMIT_DATA.basic())).isTrue();
        assertThat(sweep.readings().has(row, Counter.XMIT_DATA.extended())).isFalse();
        assertThat(sweep.readings().has(row, Counter.XMIT_WAIT.basic())).isFalse();
        assertThat(callsTo(3)).noneMatch(call -> call.startsWith("-x"));
        assertThat(sweep.problems()).isEmpty();
    }

    @Test
    void takesTheExtendedWaitWhereThePortHasIt() throws Exception {
        scripts.put(
                Tool.PERFQUERY,
                "[ \"$1 $2\" = '-x 4' ] && { $REAL \"$@\" | sed 's/CapMask2: 0x0000000/CapMask2: 0x0000002/';"
                        + " echo PortXmitWait:....................77000000000; exit; }\n" + REAL);
        Sweep sweep = sweep();
        int row = portsOf(sweep).indexOf(fabric.port("host0 mlx5_0", 1));
        assertThat(sweep.readings().value(row, Counter.XMIT_WAIT.extended())).isEqualTo(77_000_000_000L);
    }

    @ParameterizedTest
    @CsvSource({"07, 8", "1f, 128", "00, 0"})
    void takesTheWaitUnitFromTheTick(String tick, int bytes) throws Exception {
        scripts.put(
                Tool.PERFQUERY,
                "[ $1 = -c ] && { echo Tick:............................0x" + tick + "; exit; }\n" + REAL);
        assertThat(sweep().readings().waitBytes(0)).isEqualTo(bytes);
    }

    @Test
    void readsCongestionCountersOfTheNodesThatHaveThem() throws Exception {
        scripts.put(Tool.PERFQUERY, """
                case "$1 $2" in
                  -c*) echo Tick:............................0x07; exit;;
                  "--xmitcc 3") echo "# PortXmitConCtrl counters: Lid 3 port $3"; echo PortXmitTimeCong:................7$3; exit;;
                  "--rcvcc 4") echo "# PortRcvConCtrl counters: Lid 4 port $3"; echo PortPktRcvBECN:..................9; exit;;
                  --*) echo "perfquery: iberror: failed: cannot query" >&2; exit 255;;
                esac
                """ + REAL);
        // Without a device id each node is a model of its own, and is tried by itself.
        scripts.put(Tool.IBNETDISCOVER, "$REAL | sed 's/^devid=.*/devid=0x0/'");
        sweep();
        sweep();
        Sweep sweep = sweep();
        Readings readings = sweep.readings();
        assertThat(sweep.problems()).isEmpty();
        assertThat(readings.value(portsOf(sweep).indexOf(fabric.port("leaf0", 5)), Counter.XMIT_TIME_CONGESTED.basic()))
                .isEqualTo(75);
        assertThat(readings.value(portsOf(sweep).indexOf(fabric.port("host0 mlx5_0", 1)), Counter.RCV_BECN.basic()))
                .isEqualTo(9);
        assertThat(readings.has(portsOf(sweep).indexOf(fabric.port("leaf1", 5)), Counter.XMIT_TIME_CONGESTED.basic()))
                .isFalse();
    }

    @Test
    void goesOnAfterAFailingPort() throws Exception {
        // The switch has no port 99, so the real tool fails there.
        scripts.put(Tool.PERFQUERY, "[ $1 = 3 ] && exec $REAL 3 $(echo $2 | sed s/3/99/)\n" + REAL);
        Sweep sweep = sweep();
        assertThat(portsOf(sweep)).hasSize(ports - 1).doesNotContain(fabric.port("leaf0", 3));
        assertThat(sweep.problems()).singleElement().asString().contains("leaf0", "no counters for port 3 ");
    }

    @Test
    void keepsTheBasicCountersWhenTheExtendedOnesFail() throws Exception {
        ibsim.silence(fabric.guid("host2 mlx5_0"), 0x1D);
        Sweep sweep = sweep();
        assertThat(portsOf(sweep)).hasSize(ports);
        assertThat(sweep.problems()).singleElement().asString().contains("host2", "no 64-bit counters");
    }

    @Test
    void aSilentSwitchIsAGapAndCostsOneCall() throws Exception {
        sweep();
        ibsim.silence(fabric.guid("leaf1"));
        scripts.put(Tool.PERFQUERY, NOTE + REAL);
        Sweep sweep = sweep();
        assertThat(portsOf(sweep))
                .contains(fabric.port("leaf0", 1), fabric.port("leaf2", 1))
                .doesNotContain(fabric.port("leaf1", 1));
        assertThat(sweep.problems()).anyMatch(problem -> problem.matches("Switch leaf1 .* did not answer.*"));
        assertThat(callsTo(8)).hasSize(1);
        assertThat(IntStream.rangeClosed(9, 12).mapToObj(this::callsTo).flatMap(List::stream))
                .hasSize(1);

        ibsim.revive(fabric.guid("leaf1"));
        assertThat(portsOf(sweep())).hasSize(ports);
    }

    @Test
    void aHangingCallIsKilledAndItsCutNumberIsNotTaken() throws Exception {
        use(settings().withDeadlines(Duration.ofSeconds(2), Duration.ofMinutes(1), Duration.ofMinutes(1)));
        scripts.put(Tool.PERFQUERY, NOTE + "[ $1 = 8 ] && { $REAL 8 1,2 | head -c -1; exec sleep 100; }\n" + REAL);
        Sweep sweep = sweep();
        assertThat(portsOf(sweep)).hasSize(ports - 5).contains(fabric.port("leaf1", 1), fabric.port("host4 mlx5_0", 1));
        assertThat(sweep.problems())
                .singleElement()
                .asString()
                .contains("leaf1", "ports 2, 3, 4, 5, 6", "killed after 2.0 s");
    }

    @Test
    void failsWithTheCauseWhenNothingCanBeRead() throws Exception {
        use(settings().withDeadlines(Duration.ofMillis(300), Duration.ofMillis(200), Duration.ofMinutes(1)));
        scripts.put(Tool.PERFQUERY, "exec sleep 100");
        assertThatThrownBy(this::sweep)
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll("No port", "stopped at its deadline", "killed after 0.3 s");
    }

    @Test
    void countersGoOnWithoutTables() throws Exception {
        scripts.put(Tool.DUMP_FTS, "exit 1");
        Sweep sweep = sweep();
        assertThat(portsOf(sweep)).hasSize(ports);
        assertThat(sweep.problems()).singleElement().asString().contains("tables could not be read");
    }

    @Test
    void asksASilentAggregationNodeOnlyOnce() throws Exception {
        String name = "Mellanox Technologies Aggregation Node";
        scripts.put(Tool.IBNETDISCOVER, "$REAL | sed 's/\"sharp\"/\"" + name + "\"/'");
        scripts.put(Tool.PERFQUERY, NOTE + REAL);
        ibsim.silence(fabric.guid("sharp"), 0x01);
        assertThat(sweep().problems()).isEmpty();
        assertThat(portsOf(sweep())).hasSize(ports - 1);
        assertThat(callsTo(18)).hasSize(1);
    }

    @Test
    void aPortThatStopsAnsweringBringsTheNewCables() throws Exception {
        use(settings().withRefresh(Duration.ofHours(1), Duration.ofHours(1), Duration.ofMillis(1)));
        sweep();
        ibsim.unlink(fabric.port("leaf2", 1));
        ibsim.runOpenSm();
        assertThat(sweep().problems()).singleElement().asString().contains("host8", "did not answer");
        await().atMost(Duration.ofSeconds(30)).untilAsserted(() -> {
            Sweep sweep = sweep();
            assertThat(sweep.state().topology().linkCount()).isEqualTo(ports - 2);
            assertThat(sweep.problems()).isEmpty();
        });
    }

    @Test
    void aLinkThatWentDownBringsTheNewCables() throws Exception {
        use(settings().withRefresh(Duration.ofHours(1), Duration.ofHours(1), Duration.ofMillis(1)));
        sweep();
        ibsim.unlink(fabric.port("leaf2", 6));
        ibsim.set(fabric.port("leaf2", 6), Counter.LINK_DOWNED.basic(), 9);
        ibsim.runOpenSm();
        await().atMost(Duration.ofSeconds(30))
                .until(() -> sweep().state().topology().linkCount() == ports - 2);
    }

    @Test
    void theManagementKeyReachesTheToolsButNotTheirArguments() throws Exception {
        ToolSettings settings =
                settings().withKeys(new ManagementKeys(new ManagementKey(0xfeed_0000_1234_abcdL), null));
        use(settings);
        for (Tool tool : Tool.values()) {
            scripts.put(tool, NOTE + "echo $(stat -c %a .) $(cat \"$2\") >> $HERE/keys\n" + REAL);
        }
        assertThat(sweep().problems()).isEmpty();
        assertThat(scripts.lines("keys")).isNotEmpty().containsOnly("700 m_key=0xfeed00001234abcd");
        assertThat(scripts.lines("calls") + settings.toString())
                .doesNotContain(
                        "1234abcd", Long.toString(settings.managementKey().value()));
    }

    @Test
    void asksEachPortWithItsOwnManagementKey() throws Exception {
        Guid port = ibsim.discovered()
                .node(fabric.guid("host0 mlx5_0"))
                .orElseThrow()
                .port(1)
                .orElseThrow()
                .portGuid();
        Path file = Files.writeString(scripts.folder().resolve("guid2mkey"), port + " 0x00000000000000a4\n");
        use(settings().withKeys(new ManagementKeys(new ManagementKey(0xb), file)));
        scripts.put(Tool.SMPQUERY, "echo $4 $(cat \"$2\") >> $HERE/keys\n" + REAL);
        sweep();
        assertThat(scripts.lines("keys"))
                .contains("4 m_key=0xa4", "5 m_key=0xb")
                .allMatch(line -> line.startsWith("4 ") == line.endsWith("0xa4"));
    }

    @Test
    void dropsCountersWhenNobodyConfirmsTheLid() throws Exception {
        scripts.put(Tool.SMPQUERY, "[ $2 = 4 ] && exit 1\n" + REAL);
        Sweep sweep = sweep();
        assertThat(portsOf(sweep)).hasSize(ports - 1).doesNotContain(fabric.port("host0 mlx5_0", 1));
        assertThat(sweep.problems()).singleElement().asString().contains("host0", "not certain who answers at LID 4");
    }

    private ToolSettings settings() {
        return scripts.settings(ibsim.environment());
    }

    private void use(ToolSettings settings) {
        source.close();
        source = new PerfquerySource(settings);
    }

    private Sweep sweep() throws Exception {
        return source.sweep(
                Slot.containing(Nanos.now(), Duration.ofSeconds(10)),
                () -> new ReadTime(Nanos.now(), System.nanoTime(), 7));
    }

    private List<String> callsTo(int lid) {
        try {
            return scripts.lines("calls").stream()
                    .filter(call -> call.matches("(-. )?" + lid + " .*"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<PortId> portsOf(Sweep sweep) {
        return IntStream.range(0, sweep.readings().size())
                .mapToObj(sweep.readings()::portId)
                .toList();
    }
}
