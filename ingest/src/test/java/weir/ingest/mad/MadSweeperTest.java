package weir.ingest.mad;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.Nanos;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.sweep.Shard;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.Topology;
import weir.ingest.mad.MadSweeper.Result;
import weir.ingest.mad.ScriptedMadPort.Fate;
import weir.ingest.tools.ManagementKey;
import weir.ingest.tools.ManagementKeys;
import weir.ingest.tools.ToolSettings;

@Timeout(30)
class MadSweeperTest {
    private static final MadSettings QUICK = quick(MadSettings.defaults().sweepDeadline());

    private final TestFabric fabric = TestFabric.tree(2, 3, 4)
            .model("spine", 0xD2F0)
            .model("leaf", ScriptedMadPort.SWITCH_IB)
            .model("host", 0x101B);
    private final Topology topology = fabric.topology();
    private final ScriptedMadPort wire = new ScriptedMadPort(topology);
    private MadSweeper sweeper = sweeper(QUICK);
    private Slot slot = new Slot(0, Duration.ofSeconds(10).toNanos());

    @Test
    void readsErrorsFirstAndThenOnceAMinute() throws Exception {
        List<Boolean> withErrors = new ArrayList<>();
        for (int round = 0; round < 8; round++) {
            withErrors.add(complete(sweep()).readings().has(0, Counter.SYMBOL_ERRORS.basic()));
        }
        assertThat(withErrors).containsExactly(true, false, false, false, false, false, true, false);
        assertThat(wire.count(Attribute.PORT_COUNTERS)).isEqualTo(2L * topology.linkCount());
        assertThat(wire.count(Attribute.CLASS_PORT_INFO)).isEqualTo(topology.nodeCount());
    }

    @Test
    void readsPortCountersEverySweepWhereOnlyTheyHoldTheWait() throws Exception {
        wire.mask2 = 0;
        sweep();
        assertThat(sweep().readings().registers())
                .contains(Counter.XMIT_WAIT.basic())
                .doesNotContain(Counter.XMIT_WAIT.extended());
    }

    @Test
    void asksOnePortOfEachModelForItsTickAndNoSubnetManager() throws Exception {
        wire.managers = Stream.of("leaf0", "host0 mlx5_0", "host1 mlx5_0", "host2 mlx5_0")
                .map(fabric::guid)
                .collect(Collectors.toSet());
        sweeper = sweeper(QUICK.withInFlight(1));
        sweep();
        Readings readings = sweep().readings();
        for (int row = 0; row < readings.size(); row++) {
            String name =
                    topology.node(readings.portId(row).guid()).orElseThrow().name();
            assertThat(readings.waitBytes(row)).as(name).isEqualTo(name.startsWith("leaf") ? 128 : 8);
        }
        assertThat(wire.sent)
                .filteredOn(request -> request.get().attribute() == Attribute.PORT_SAMPLES_CONTROL)
                .map(this::receiver)
                .hasSize(3)
                .doesNotContainAnyElementsOf(wire.managers);
    }

    @Test
    void givesUpOnAModelThatHasNoTick() throws Exception {
        wire.fate =
                request -> request.get().attribute() == Attribute.PORT_SAMPLES_CONTROL ? Fate.TIME_OUT : Fate.ANSWER;
        sweeper = sweeper(QUICK.withInFlight(1));
        sweep();
        assertThat(complete(sweep()).readings().waitBytes(0)).isZero();
        assertThat(wire.count(Attribute.PORT_SAMPLES_CONTROL)).isEqualTo(2 + 3 + 3);
    }

    @Test
    void looksAtCongestionCountersNowAndThenUntilOneMovesAndThenReadsThemAll() throws Exception {
        sweep();
        sweep();
        sweep();
        wire.sent.clear();
        for (int round = 0; round < 6; round++) {
            assertThat(sweep().readings().registers())
                    .noneMatch(register -> register.counter().kind() == Counter.Kind.CONGESTION);
        }
        assertThat(congestionRequests()).isEqualTo(topology.nodeCount());

        wire.congestion = 5;
        sweep();
        Readings readings = complete(sweep()).readings();
        for (int row = 0; row < readings.size(); row++) {
            if (topology.node(readings.guid(row)).orElseThrow().isSwitch()) {
                assertThat(readings.value(row, Counter.XMIT_TIME_CONGESTED.basic()))
                        .isEqualTo(5);
            } else {
                assertThat(readings.value(row, Counter.RCV_FECN.basic())).isEqualTo(10);
                assertThat(readings.value(row, Counter.RCV_BECN.basic())).isEqualTo(15);
            }
        }
    }

    @Test
    void givesUpQuietlyOnModelsWithoutCongestionCounters() throws Exception {
        wire.fate = request -> request.get().attribute().isOfCongestion() ? Fate.TIME_OUT : Fate.ANSWER;
        for (int round = 0; round < 8; round++) {
            assertThat(complete(sweep()).problems()).isEmpty();
        }
        assertThat(congestionRequests())
                .as("three tries for each of three models")
                .isEqualTo(9);
    }

    private long congestionRequests() {
        return wire.count(Attribute.PORT_XMIT_CON_CTRL) + wire.count(Attribute.PORT_RCV_CON_CTRL);
    }

    @Test
    void sendsEachPortItsOwnManagementKey(@TempDir Path folder) throws Exception {
        Guid leaf = fabric.guid("leaf1");
        Guid host = fabric.guid("host3 mlx5_0");
        Path file = Files.writeString(folder.resolve("guid2mkey"), leaf + " 0xf000000000000011\n\n");
        sweeper = new MadSweeper(QUICK, Shard.WHOLE, new ManagementKeys(new ManagementKey(5), file), () -> wire);
        sweep();
        Files.writeString(file, new Guid(host.value() + 1) + " 0x0000000000000022\n\n", StandardOpenOption.APPEND);
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        wire.sent.clear();
        sweep();

        Map<Guid, Long> own = Map.of(leaf, 0xf000_0000_0000_0011L, host, 0x22L);
        assertThat(wire.sent)
                .allSatisfy(request -> assertThat(request.to().managementKey().value())
                        .isEqualTo(
                                request.get().attribute().isSubnetManagement()
                                        ? own.getOrDefault(receiver(request), 5L)
                                        : 0));

        Files.writeString(file, "# keys\n0x1 = 0xabcdef\n");
        assertThatThrownBy(this::sweep).hasMessageContaining("Line 2").hasMessageNotContaining("abcdef");
    }

    @Test
    void sendsSubnetManagementByOneDeviceOfAPairAndCountersByTheOther() throws Exception {
        ScriptedMadPort smi = new ScriptedMadPort(topology);
        Set<ScriptedMadPort.Sent> tried = new HashSet<>();
        wire.fate = request -> request.get().port() == 3 && tried.add(request) ? Fate.LATE : Fate.ANSWER;
        sweeper =
                new MadSweeper(QUICK, Shard.WHOLE, ToolSettings.defaults().keys(), () -> new PairedMadPort(smi, wire));
        complete(sweep());
        assertThat(smi.sent).allMatch(request -> request.get().attribute().isSubnetManagement());
        assertThat(wire.sent).noneMatch(request -> request.get().attribute().isSubnetManagement());
    }

    @Test
    void keepsToItsCaps() throws Exception {
        sweeper = sweeper(QUICK.withInFlight(5));
        assertThat(complete(sweep()).changed()).isFalse();
        assertThat(wire.mostInFlight).isBetween(2, 5);
        assertThat(wire.mostToOneNode).isEqualTo(2);
    }

    @Test
    void keepsToItsRate() throws Exception {
        sweeper = sweeper(QUICK.withRequestsPerSecond(2000));
        long start = System.nanoTime();
        complete(sweep());
        assertThat((double) wire.sent.size()).isLessThan(2000 * Nanos.toSeconds(System.nanoTime() - start) + 10);
    }

    @ParameterizedTest
    @ValueSource(strings = {"TIME_OUT", "VANISH", "LATE"})
    void repeatsWhatGotNoReplyAndIgnoresLateOnes(Fate mishap) throws Exception {
        Set<ScriptedMadPort.Sent> tried = new HashSet<>();
        wire.fate = request -> request.get().port() == 1 && tried.add(request) ? mishap : Fate.ANSWER;
        complete(sweep());
    }

    @Test
    void followsRedirectsButNotForEver() throws Exception {
        wire.fate = request -> request.to().queuePair() == 1 ? Fate.REDIRECT : Fate.ANSWER;
        assertThat(complete(sweep()).problems()).isEmpty();
        wire.fate = request -> request.to().lid() == 4 && request.to().queuePair() > 0 ? Fate.REDIRECT : Fate.ANSWER;
        assertThat(sweep().problems()).singleElement().asString().contains("host0", "redirect");
    }

    @Test
    void slowsDownWhileTimeOutsRiseAndRecovers() throws Exception {
        Set<ScriptedMadPort.Sent> tried = new HashSet<>();
        wire.fate = request -> request.get().port() == 1 && tried.add(request) ? Fate.TIME_OUT : Fate.ANSWER;
        assertThat(sweep().problems()).singleElement().asString().contains("timed out", "16 at once");
        wire.mostInFlight = 0;
        assertThat(complete(sweep()).problems()).isEmpty();
        assertThat(wire.mostInFlight).isLessThanOrEqualTo(16);
    }

    @Test
    void aSilentSwitchCostsOneRequestAndSlowsNobody() throws Exception {
        sweep();
        wire.fate = request -> request.to().lid() == 3 ? Fate.TIME_OUT : Fate.ANSWER;
        sweep();
        wire.sent.clear();
        Result result = sweep();
        assertThat(result.readings().size()).isEqualTo(topology.linkCount() - 6);
        assertThat(result.problems()).singleElement().asString().contains("leaf0", "did not answer");
        assertThat(wire.sent).filteredOn(request -> request.to().lid() == 3).hasSize(1);
    }

    @Test
    void stopsAtTheDeadlineAndGoesOnThereNextTime() throws Exception {
        sweeper = sweeper(quick(Duration.ofMillis(50)).withInFlight(1));
        wire.fate = request -> request.get().attribute() == Attribute.PORT_SAMPLES_CONTROL ? Fate.VANISH : Fate.ANSWER;
        assertThat(sweep().problems()).anyMatch(problem -> problem.contains("stopped at its deadline of 0.05 s"));
        Set<Integer> asked =
                wire.sent.stream().map(request -> request.to().lid()).collect(Collectors.toSet());
        wire.sent.clear();
        wire.fate = request -> Fate.ANSWER;
        sweep();
        assertThat(wire.sent.get(0).to().lid()).isNotIn(asked);
    }

    private MadSweeper sweeper(MadSettings settings) {
        return new MadSweeper(settings, Shard.WHOLE, ToolSettings.defaults().keys(), () -> wire);
    }

    private Guid receiver(ScriptedMadPort.Sent request) {
        return topology.owner(new Lid(request.to().lid())).orElseThrow().guid();
    }

    private Result sweep() throws Exception {
        Result result = sweeper.sweep(topology, slot, () -> ReadTime.wall(Nanos.now()));
        slot = slot.next();
        return result;
    }

    private Result complete(Result result) {
        Readings readings = result.readings();
        assertThat(readings.size()).isEqualTo(topology.linkCount());
        for (int row = 0; row < readings.size(); row++) {
            assertThat(readings.value(row, Counter.XMIT_WAIT.extended()))
                    .isEqualTo(ScriptedMadPort.waitOf(readings.portId(row)));
        }
        return result;
    }

    private static MadSettings quick(Duration sweepDeadline) {
        MadSettings usual = MadSettings.defaults();
        return new MadSettings(
                10_000_000,
                usual.inFlight(),
                usual.inFlightPerNode(),
                Duration.ofMillis(1),
                2,
                usual.errorsEvery(),
                sweepDeadline);
    }
}
