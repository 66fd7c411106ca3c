package weir.guard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weir.fabric.routing.GuardState.FAILED;
import static weir.fabric.routing.GuardState.HOLDING;
import static weir.fabric.routing.GuardState.IDLE;
import static weir.fabric.routing.GuardState.REFUSED;
import static weir.fabric.routing.GuardState.REPAIRED;
import static weir.fabric.routing.GuardState.STANDBY;
import static weir.guard.GuardedFabric.patiently;

import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weir.advisor.Progress;
import weir.advisor.check.Checker;
import weir.advisor.fresh.FreshTables;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.demand.Roles;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.GuardState;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.export.OpenSmTables;
import weir.ingest.Ibsim;
import weir.ingest.OpenSm;

/** On ibsim, beside the real OpenSM. GuardIT has the command, and what happens when its process is killed. */
@Timeout(240)
class GuardTest {
    /** 81 LIDs, so that some lie beyond the first block. Uplinks are ports 13 to 15. */
    private final TestFabric tree = TestFabric.tree(3, 6, 12);

    private final Topology whole = tree.topology();
    private final int cables = whole.cables().size();

    private static ForwardingTables fresh(Topology topology) {
        return new PortRoutes(topology, FreshTables.of(topology, Roles.NONE, Progress.UNHEARD))
                .on(topology)
                .tables();
    }

    private static AdvisedTables file(ForwardingTables tables) {
        return new AdvisedTables(null, tables);
    }

    private Guid host(int number) {
        return tree.guid("host" + number + " mlx5_0");
    }

    @Test
    void holdsAdviceThroughAPulledCableALostSpineAndANewHostAndGivesItBack() throws Exception {
        try (GuardedFabric fabric = new GuardedFabric(whole)) {
            Path lfts = fabric.lftsFile("lfts");
            fabric.ibsim.unlink(host(71));
            OpenSm openSm = fabric.openSm(host(0), "-R", "file,minhop", "-U", lfts);
            PortRoutes engine = fabric.held();
            ForwardingTables advised = fresh(engine.topology());
            assertThat(advised).isNotEqualTo(engine.tables());

            GuardedFabric.Running running = fabric.guard(lfts, file(advised));
            running.awaitState(HOLDING);
            assertThat(fabric.held().tables()).isEqualTo(advised);

            PortId uplink = tree.port("leaf2", 13);
            fabric.ibsim.unlink(uplink);
            running.awaitState(REPAIRED);
            assertThat(fabric.awaitJoined(cables - 2).differences(advised)).isBetween(1L, advised.entryCount() / 5);
            fabric.ibsim.relink(uplink);
            fabric.awaitHeld(advised);

            fabric.ibsim.unlink(tree.guid("spine1"));
            fabric.awaitJoined(cables - 1 - 6);
            fabric.ibsim.relink(tree.guid("spine1"));
            fabric.awaitHeld(advised);
            running.awaitState(HOLDING);

            int remarks = running.said().size();
            fabric.ibsim.unlink(host(70));
            assertThat(fabric.awaitJoined(cables - 2).differences(advised)).isZero();
            fabric.ibsim.relink(host(70));
            fabric.awaitHeld(advised);
            assertThat(running.said()).as("a host's reboot changes nothing").hasSize(remarks);

            fabric.ibsim.relink(host(71));
            assertThat(fabric.awaitJoined(cables).differences(advised)).isZero();
            running.awaitState(REPAIRED);

            running.close();
            assertThat(Files.exists(lfts, LinkOption.NOFOLLOW_LINKS)).isFalse();
            patiently().until(() -> engine.differences(fabric.held().tables()) == 0);
            fabric.awaitJoined(cables);
            assertThat(openSm.isAlive()).isTrue();
        }
    }

    @Test
    void aStandbyTakesOverWithTheTablesWhileTheHighestLidsAreAway() throws Exception {
        try (GuardedFabric fabric = new GuardedFabric(whole)) {
            Path first = fabric.lftsFile("first");
            Path second = fabric.lftsFile("second");
            Path impatient = Files.writeString(
                    fabric.lftsFile("opensm.conf"), "sminfo_polling_timeout 500\npolling_retry_number 2\n");
            OpenSm master = fabric.openSm(host(0), "-p", 9, "-R", "file,updn", "-U", first);
            Guid standbyPort =
                    whole.node(host(12)).orElseThrow().port(1).orElseThrow().portGuid();
            OpenSm standby =
                    fabric.openSm(host(12), "-F", impatient, "-g", standbyPort, "-R", "file,updn", "-U", second);
            ForwardingTables advised = fresh(whole);

            GuardedFabric.Running beside = fabric.guard(second, file(advised));
            beside.awaitState(STANDBY);
            assertThat(fabric.held().tables()).isNotEqualTo(advised);
            Files.setLastModifiedTime(impatient, FileTime.from(Instant.now().plusSeconds(5))); // No reason to leave.
            GuardedFabric.Running besideMaster = fabric.guard(first, file(advised));
            besideMaster.awaitState(HOLDING);
            beside.awaitState(HOLDING);

            fabric.ibsim.unlink(tree.guid("leaf4"));
            fabric.ibsim.unlink(tree.guid("leaf5"));
            master.close();
            besideMaster.close();
            patiently().until(() -> standby.said().contains("Entering MASTER"));
            fabric.ibsim.unlink(tree.port("leaf2", 13));
            beside.awaitState(REPAIRED);
            fabric.awaitJoined(cables - 2 * 15 - 1);
            assertThat(standby.isAlive()).isTrue();
        }
    }

    /** With plain entries, these 200 LIDs beyond OpenSM's tables make it abort. */
    @Test
    void writtenTablesDoNotCrashAnOpenSmThatHasNeverSeenTheirHighestLids() throws Exception {
        TestFabric large = TestFabric.tree(2, 9, 28);
        try (Ibsim ibsim = Ibsim.start(large.topology())) {
            Path lfts = ibsim.folder().resolve("lfts");
            ForwardingTables advised = fresh(large.topology());
            try (Writer out = Files.newBufferedWriter(lfts)) {
                OpenSmTables.write(large.topology(), advised, out);
            }
            assertThat(ibsim.runOpenSm("-R", "file", "-U", lfts.toString())).contains("file tables configured");
            assertThat(ibsim.tables()).isEqualTo(advised);

            for (int leaf = 2; leaf < 9; leaf++) {
                ibsim.unlink(large.guid("leaf" + leaf));
            }
            assertThat(ibsim.runOpenSm("-R", "file", "-U", lfts.toString())).contains("file tables configured");
            Topology rest = ibsim.discovered();
            assertThat(rest.lids().max()).hasValue(60);
            assertThat(new PortRoutes(rest, advised).on(rest).differences(ibsim.tables()))
                    .isZero();
        }
    }

    @Test
    void routesFollowTwoHostsThatSwapTheirLidsWhileOpenSmRestarts() throws Exception {
        try (GuardedFabric fabric = new GuardedFabric(whole)) {
            Path lfts = fabric.lftsFile("lfts");
            OpenSm openSm = fabric.openSm(host(0), "-R", "file,updn", "-U", lfts);
            PortRoutes advised = new PortRoutes(whole, fresh(whole));
            GuardedFabric.Running running = fabric.guard(lfts, file(advised.tables()));
            running.awaitState(HOLDING);

            openSm.close();
            fabric.ibsim.swapLids(new PortId(host(5), 1), new PortId(host(69), 1));
            fabric.openSm(host(1), "-R", "file,updn", "-U", lfts);
            Topology renumbered = fabric.subnet.cables().topology();
            assertThat(advised.on(renumbered).tables()).isNotEqualTo(advised.tables());
            fabric.awaitHeld(advised.on(renumbered).tables());

            fabric.ibsim.unlink(tree.port("leaf2", 13));
            running.awaitState(REPAIRED);
            fabric.awaitJoined(cables - 1);
        }
    }

    @Test
    void neverLeavesATorusOnAnEngineWithACreditLoop() throws Exception {
        TestFabric torus = new TestFabric();
        IntStream.range(0, 15).forEach(i -> torus.addSwitch("sw" + i).addHost("elm" + i, "sw" + i));
        IntStream.range(0, 15)
                .forEach(i ->
                        torus.cable("sw" + i, "sw" + (i / 5 * 5 + (i + 1) % 5)).cable("sw" + i, "sw" + (i + 5) % 15));
        try (GuardedFabric fabric = new GuardedFabric(torus.topology())) {
            Path lfts = fabric.lftsFile("lfts");
            fabric.openSm(torus.guid("elm0"), "-R", "file,minhop", "-U", lfts);
            assertThat(Checker.check(torus.topology(), fabric.held().tables()).loop())
                    .isNotEmpty();

            GuardedFabric.Running running = fabric.guard(lfts, file(fresh(torus.topology())));
            running.awaitState(HOLDING);
            for (int pulled = 1; pulled <= 3; pulled++) {
                fabric.ibsim.unlink(torus.port("sw" + 4 * pulled, 2));
                fabric.awaitJoined(45 - pulled);
            }
            assertThat(running.said()).extracting(GuardStatus::state).doesNotContain(GuardState.HANDED_BACK);
        }
    }

    @Test
    void drainsALinkWithOrWithoutAdviceButNeverTheLastOne() throws Exception {
        try (GuardedFabric fabric = new GuardedFabric(whole)) {
            Path lfts = fabric.lftsFile("lfts");
            fabric.openSm(host(0), "-R", "file,minhop", "-U", lfts);
            ForwardingTables engine = fabric.held().tables();
            GuardedFabric.Running running = fabric.guard(lfts, null);
            DrainedLinks drains = new DrainedLinks(lfts);
            List<PortId> uplinks = List.of(tree.port("leaf3", 13), tree.port("leaf3", 14), tree.port("leaf3", 15));
            Duration patience = Duration.ofMinutes(1);

            assertThat(fabric.held().cross(uplinks.get(0))).isTrue();
            assertThat(drains.drain(uplinks.get(0), fabric.subnet, patience)).isEmpty();
            assertThat(fabric.awaitJoined(cables).cross(uplinks.get(0))).isFalse();

            running.guard().want(new AdvisedTables(7L, fresh(whole)));
            assertThat(drains.drain(uplinks.get(1), fabric.subnet, patience)).isEmpty();
            assertThat(drains.drain(uplinks.get(2), fabric.subnet, patience))
                    .hasValue("without it the fabric would be split");
            running.awaitState(REPAIRED);
            assertThat(running.guard().status().advice()).isEqualTo(7);
            assertThat(uplinks.stream().map(fabric.awaitJoined(cables)::cross)).containsExactly(false, false, true);

            drains.undrain(uplinks.get(0));
            drains.undrain(uplinks.get(1));
            fabric.awaitHeld(fresh(whole));
            running.guard().want(null);
            running.awaitState(IDLE);
            fabric.awaitHeld(engine);
            assertThat(Files.exists(lfts, LinkOption.NOFOLLOW_LINKS)).isFalse();
        }
    }

    @Test
    void refusesTablesThatLoseRoutesOrBelongElsewhereAndTouchesNothing() throws Exception {
        try (GuardedFabric fabric = new GuardedFabric(whole)) {
            Path lfts = fabric.lftsFile("lfts");
            fabric.openSm(host(0), "-R", "file,updn", "-U", lfts);
            ForwardingTables engine = fabric.held().tables();
            Map<Guid, ForwardingTable> broken = new HashMap<>(fresh(whole).bySwitch());
            broken.compute(
                    tree.guid("leaf1"),
                    (leaf, table) -> table.toBuilder().route(81, 40).build());
            ForwardingTables foreign = new ForwardingTables(Map.of(new Guid(5), broken.get(tree.guid("leaf1"))));

            Map.of(new ForwardingTables(broken), "leave 12 pairs of hosts without a route", foreign, "another fabric")
                    .forEach((tables, cause) ->
                            assertThat(refusal(fabric, lfts, tables)).contains(cause));
            assertThat(lfts).doesNotExist();
            assertThat(fabric.held().tables()).isEqualTo(engine);
        }
    }

    private static String refusal(GuardedFabric fabric, Path lfts, ForwardingTables tables) {
        try {
            GuardedFabric.Running running = fabric.guard(lfts, file(tables));
            running.end().get();
            assertThat(running.guard().status().state()).isEqualTo(REFUSED);
            return running.guard().status().detail();
        } catch (Exception e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void anOpenSmThatCachesItsRoutesIsRefusedOrFoundOutFromTheSwitches() throws Exception {
        try (GuardedFabric fabric = new GuardedFabric(whole)) {
            Path lfts = fabric.lftsFile("lfts");
            String settings = "routing_engine file,updn\nlfts_file " + lfts + "\nuse_ucast_cache ";
            Path conf = Files.writeString(fabric.lftsFile("opensm.conf"), settings + "TRUE\n");
            fabric.openSm(host(0), "-F", conf);
            assertThatThrownBy(fabric.guard(lfts, file(fresh(whole))).end()::join)
                    .hasRootCauseInstanceOf(UnusableInputException.class)
                    .hasMessageContaining("use_ucast_cache FALSE");

            // The setting takes a restart, which is forgotten here.
            Files.writeString(conf, settings + "FALSE\n");
            Files.setLastModifiedTime(conf, FileTime.from(Instant.now().plusSeconds(5)));
            assertThatThrownBy(fabric.guard(lfts, file(fresh(whole))).end()::join)
                    .hasMessageContaining("Restart it");

            Files.setLastModifiedTime(conf, FileTime.from(Instant.EPOCH));
            GuardedFabric.Running running = fabric.guard(lfts, file(fresh(whole)));
            running.awaitState(FAILED);
            assertThat(running.said()).extracting(GuardStatus::state).doesNotContain(HOLDING);
            assertThat(lfts).doesNotExist();
        }
    }

    @Test
    void leavesWhenTheOpenSmOfAnotherSubnetReadsTheSameFileAndKeepsTablesThatItFound() throws Exception {
        TestFabric other = new TestFabric();
        IntStream.range(0, 100).forEach(unused -> other.addSwitch("spare" + unused));
        other.addSwitch("top").addHost("far", "top");
        try (GuardedFabric fabric = new GuardedFabric(whole);
                GuardedFabric elsewhere = new GuardedFabric(new Topology(
                        other.topology().nodes().subList(100, 102),
                        other.topology().cables()))) {
            Path lfts = fabric.lftsFile("lfts");
            try (Writer out = Files.newBufferedWriter(lfts)) {
                OpenSmTables.write(whole, fresh(whole), out);
            }
            String found = Files.readString(lfts);
            fabric.openSm(host(0), "-R", "file,updn", "-U", lfts);
            GuardedFabric.Running running = fabric.guard(lfts, file(fresh(whole)));
            running.awaitState(HOLDING);
            assertThat(fabric.lftsFile("lfts.unguarded")).hasContent(found);
            assertThatThrownBy(() -> fabric.guard(lfts, null)).hasMessageContaining("Another guard");

            Guid farPort = new Guid(other.guid("far").value() + 1);
            elsewhere.openSm(other.guid("far"), "--guid", farPort, "--routing_engine=file", "--lfts_file", lfts);
            running.awaitState(FAILED);
            assertThat(running.guard().status().detail()).contains("not on this subnet");
            assertThat(lfts).doesNotExist();
            patiently().until(() -> elsewhere.ibsim.tables().entryCount() == 2);
        }
    }
}
