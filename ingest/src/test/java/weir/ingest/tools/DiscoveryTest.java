package weir.ingest.tools;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;
import static weir.fabric.topology.LinkState.INITIALIZE;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.counters.ReadTime;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Cable;
import weir.fabric.topology.Topology;
import weir.formats.export.OpenSmTables;
import weir.ingest.CountingSource;
import weir.ingest.Ibsim;
import weir.ingest.OpenSm;
import weir.ingest.amended.DiscoveredSource;

@Timeout(60)
class DiscoveryTest {
    private static final Duration SOON = Duration.ofMillis(1);
    private static final Duration NEVER = Duration.ofHours(1);

    private final TestFabric fabric = TestFabric.tree(2, 3, 4);
    private Ibsim ibsim;
    private StandIns scripts;

    @BeforeEach
    void start(@TempDir Path folder) throws Exception {
        scripts = new StandIns(folder);
        ibsim = Ibsim.start(fabric.topology());
    }

    @AfterEach
    void stop() throws IOException {
        ibsim.close();
    }

    @Test
    void handsBackTheSameObjectsWhileNothingChanges() throws Exception {
        scripts.put(Tool.DUMP_FTS, "echo >> $HERE/calls; exec $REAL \"$@\"");
        try (Discovery discovery = discovery(SOON)) {
            FabricState first = discovery.current().state();
            assertThat(first.topology().cables()).isEqualTo(fabric.topology().cables());
            assertThat(first.tables().entryCount()).isEqualTo(5 * 17);
            await().until(() -> {
                assertThat(discovery.current().state()).isSameAs(first);
                return scripts.lines("calls").size() > 2;
            });
        }
    }

    @Test
    void findsAMovedCableWhenAskedToRefreshEarly() throws Exception {
        try (Discovery discovery = discovery(NEVER)) {
            FabricState first = discovery.current().state();
            PortId host = fabric.port("host0 mlx5_0", 1);
            ibsim.unlink(host);
            ibsim.link(host, fabric.port("leaf2", 20));
            ibsim.runOpenSm();
            assertThat(discovery.current().state()).isSameAs(first);

            discovery.refreshEarly();
            await().untilAsserted(() -> {
                FabricState now = discovery.current().state();
                assertThat(now.topology().cables())
                        .extracting(Cable::a, Cable::b)
                        .contains(tuple(host, fabric.port("leaf2", 20)));
                Lid lid = now.topology().node(host.guid()).orElseThrow().lid(1).orElseThrow();
                assertThat(now.tables().of(fabric.guid("leaf2")).orElseThrow().port(lid.value()))
                        .isEqualTo(20);
            });
        }
    }

    @Test
    void keepsTheLastGoodVersionAndSaysSoUntilARefreshWorks() throws Exception {
        try (Discovery discovery = discovery(SOON)) {
            FabricState first = discovery.current().state();
            scripts.put(Tool.IBNETDISCOVER, "echo out of order >&2; exit 1");
            scripts.put(Tool.DUMP_FTS, "true");
            await().untilAsserted(() -> assertThat(
                            String.join("\n", discovery.current().problems()))
                    .contains("cables could not be refreshed", "out of order", "tables could not be refreshed"));
            assertThat(discovery.current().state()).isSameAs(first);

            scripts.remove(Tool.IBNETDISCOVER);
            scripts.remove(Tool.DUMP_FTS);
            await().until(() -> discovery.current().problems().isEmpty());
        }
    }

    @Test
    void doesNotWaitForARefresh() throws Exception {
        try (Discovery discovery = discovery(SOON)) {
            FabricState first = discovery.current().state();
            scripts.put(Tool.IBNETDISCOVER, "echo >> $HERE/calls; exec sleep 100");
            await().until(() -> discovery.current().state().equals(first)
                    && !scripts.lines("calls").isEmpty());
            assertThat(discovery.current().state()).isSameAs(first);
        }
    }

    @Test
    void namesASilentSwitchAndFindsItAgainUnasked() throws Exception {
        try (Discovery discovery = discovery(NEVER)) {
            Topology whole = discovery.current().state().topology();
            ibsim.silence(fabric.guid("leaf1"));
            discovery.refreshEarly();
            await().untilAsserted(() -> assertThat(discovery.current().problems())
                    .anyMatch(problem -> problem.contains("Missing switches: leaf1 (")));

            ibsim.revive(fabric.guid("leaf1"));
            await().until(() -> discovery.current().state().topology().equals(whole));
        }
    }

    @Test
    void readsNewTablesAfterTheSubnetManagersSweepAndNotBefore(@TempDir Path folder) throws Exception {
        Path file = folder.resolve("tables.lfts");
        scripts.put(Tool.DUMP_FTS, "echo >> $HERE/dumps; exec $REAL \"$@\"");
        scripts.put(Tool.SMINFO, "$REAL \"$@\"; echo >> $HERE/looks");
        try (OpenSm openSm = OpenSm.start(ibsim, fabric.guid("spine0"), "-R", "file,updn", "-U", file);
                Discovery discovery = new Discovery(scripts.settings(ibsim.environment()))) {
            FabricState first = discovery.current().state();
            await().until(() -> discovery.current().state().equals(first)
                    && scripts.lines("looks").size() > 4);
            assertThat(scripts.lines("dumps")).hasSize(1);

            int lid = first.topology()
                    .node(fabric.guid("host11 mlx5_0"))
                    .orElseThrow()
                    .lid(1)
                    .orElseThrow()
                    .value();
            Map<Guid, ForwardingTable> changed = new HashMap<>(first.tables().bySwitch());
            changed.compute(
                    fabric.guid("leaf0"),
                    (leaf, table) -> table.toBuilder().route(lid, 3).build());
            ForwardingTables wanted = new ForwardingTables(changed);
            assertThat(wanted).isNotEqualTo(first.tables());
            try (Writer out = Files.newBufferedWriter(file)) {
                OpenSmTables.write(first.topology(), wanted, out);
            }
            openSm.hangUp();
            await().until(() -> ibsim.tables().equals(wanted));

            int looks = scripts.lines("looks").size();
            await().until(() -> discovery.current().state().tables().equals(wanted));
            assertThat(scripts.lines("looks")).hasSizeLessThanOrEqualTo(looks + 2);
        }
    }

    @Test
    void aBlockWhoseQueryFailedIsUnknownAndAProblem() throws Exception {
        Guid leaf = fabric.guid("leaf1");
        ibsim.silence(leaf, 0x19);
        try (Discovery discovery = discovery(NEVER)) {
            Discovery.View view = discovery.current();

            assertThat(view.state().tables().of(leaf).orElseThrow().entryCount())
                    .isZero();
            assertThat(view.state().tables().entryCount()).isEqualTo(4 * 17);
            assertThat(view.problems()).singleElement().asString().contains("no whole table for leaf1");
        }
    }

    @Test
    void readsTheHighestLidWhenItIsAMultipleOf64() throws Exception {
        Topology tree = TestFabric.tree(4, 4, 14).topology();
        assertThat(tree.lids().max()).hasValue(64);
        try (Ibsim larger = Ibsim.start(tree);
                Subnet subnet = new Subnet(ToolSettings.defaults().withEnvironment(larger.environment()))) {
            assertThat(larger.tables().entryCount()).isEqualTo(8 * 63);
            assertThat(subnet.tables(tree).entryCount()).isEqualTo(8 * 64);
        }
    }

    @Test
    void aLinkThatNoSubnetManagerHasActivatedIsNoLink() throws Exception {
        List<PortId> ports = List.of(fabric.port("leaf0", 5), fabric.port("host7 mlx5_0", 1));
        for (PortId port : ports) {
            ibsim.unlink(port);
            ibsim.relink(port);
        }
        try (Subnet subnet = new Subnet(scripts.settings(ibsim.environment()))) {
            Topology found = subnet.cables().topology();

            assertThat(found.inactiveCables()).extracting(Cable::state).containsExactly(INITIALIZE, INITIALIZE);
            assertThat(ports).allMatch(port -> found.link(port) == Topology.ABSENT);
        }
    }

    @Test
    void aSourceOfCountersAloneGetsTheTablesAndKeepsItsCountersWithoutThem() throws Exception {
        Slot slot = new Slot(0, 1);
        scripts.put(Tool.IBNETDISCOVER, "echo out of order >&2; exit 1");
        try (Source source = new DiscoveredSource(new CountingSource(sweep -> {}), discovery(NEVER))) {
            Sweep blind = source.sweep(slot, () -> ReadTime.wall(0));
            assertThat(blind.readings().size()).isPositive();
            assertThat(blind.problems()).singleElement().asString().contains("out of order");

            scripts.remove(Tool.IBNETDISCOVER);
            assertThat(source.sweep(slot, () -> ReadTime.wall(0)).state().tables())
                    .isEqualTo(ibsim.tables());
        }
    }

    @Test
    void readsTablesOfAnySize() throws Exception {
        scripts.put(Tool.DUMP_FTS, "$REAL \"$@\"; yes \"#$(printf %4000s)\" | head -n 140000");
        try (Subnet subnet = new Subnet(scripts.settings(ibsim.environment()))) {
            assertThat(subnet.tables(fabric.topology()).entryCount()).isEqualTo(5 * 17);
        }
    }

    private Discovery discovery(Duration period) {
        return new Discovery(scripts.settings(ibsim.environment()).withRefresh(period, period, SOON));
    }
}
