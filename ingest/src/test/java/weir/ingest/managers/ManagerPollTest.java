package weir.ingest.managers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.TestFabric;
import weir.fabric.counters.ReadTime;
import weir.fabric.management.Management;
import weir.fabric.management.Management.Mastery;
import weir.fabric.management.RoutingEngine;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.ingest.Ibsim;
import weir.ingest.OpenSm;
import weir.ingest.sysfs.SysfsSource;
import weir.ingest.tools.ToolSettings;

/** Real OpenSMs on ibsim. The poll's clock is driven, so none of its patience is waited for. */
@Timeout(120)
class ManagerPollTest {
    // The engine ftree fails on a single switch.
    private final TestFabric fabric = TestFabric.tree(0, 1, 4);
    private final List<OpenSm> started = new ArrayList<>();
    private long nowNanos = Nanos.now();

    @Test
    void followsAFailoverAFrozenMasterANewOneAndTheLossOfItsOwnPort() throws Exception {
        Guid own = fabric.guid("host1 mlx5_0");
        try (Ibsim ibsim = Ibsim.start(fabric.topology());
                ManagerPoll poll = new ManagerPoll(
                        ToolSettings.defaults().withEnvironment(ibsim.environmentAt(own)),
                        new LocalEngine(this::processes, null))) {
            Path hasty = Files.writeString(
                    ibsim.folder().resolve("hasty.conf"), "sminfo_polling_timeout 300\npolling_retry_number 3\n");
            Files.setLastModifiedTime(hasty, FileTime.fromMillis(0));
            OpenSm first = start(ibsim, "host0 mlx5_0", "-p", 9, "-R", "sssp");
            OpenSm second = start(ibsim, "host2 mlx5_0", "-p", 1, "-R", "ftree", "-F", hasty);

            Management both = awaitRoles(poll, "host0 mlx5_0 MASTER 9", "host2 mlx5_0 STANDBY 1");
            assertThat(both.complete()).isTrue();
            assertThat(both.engine().inForce()).isEqualTo("sssp");
            assertThat(after(Duration.ofSeconds(5), poll)).isSameAs(both);
            assertThat(after(ManagerPoll.COUNTS_EVERY, poll).masters().get(0).activityCount())
                    .isGreaterThan(both.masters().get(0).activityCount());

            first.close();
            awaitRoles(poll, "host0 mlx5_0 SILENT 9", "host2 mlx5_0 MASTER 1");
            await().pollInSameThread()
                    .untilAsserted(() -> assertThat(
                                    after(ManagerPoll.LISTING_EVERY, poll).engine())
                            .isEqualTo(new RoutingEngine(List.of("ftree"), List.of("ftree"), "minhop")));

            second.freeze();
            assertThat(after(Duration.ZERO, poll).mastery()).isEqualTo(Mastery.ONE_MASTER);
            assertThat(after(ManagerPoll.PATIENCE, poll).mastery()).isEqualTo(Mastery.NO_MASTER);
            second.close();
            assertThat(after(Duration.ZERO, poll).mastery()).isEqualTo(Mastery.NO_MASTER);

            OpenSm third = start(ibsim, "host3 mlx5_0", "-p", 5);
            assertThat(roles(after(Duration.ZERO, poll))).contains("host3 mlx5_0 MASTER 5");

            third.close();
            ibsim.unlink(own);
            Management blind = after(Duration.ZERO, poll);
            assertThat(blind.mastery()).isEqualTo(Mastery.UNKNOWN);
            assertThat(blind.problem()).contains("own port is down");
        } finally {
            started.forEach(OpenSm::close);
        }
    }

    @Test
    void aSweepThatFailsStillSaysWhyNobodyCanAsk() throws Exception {
        ManagerPoll poll = new ManagerPoll(ToolSettings.defaults().withAdapter("absent9", 1), (Path) null);
        poll.poll(ReadTime.wall(nowNanos));

        try (Source source =
                new SourceWithManagers(new SysfsSource(Path.of("/no/such/folder"), Topology.EMPTY), poll)) {
            Sweep sweep = source.sweep(new Slot(nowNanos, 1), () -> ReadTime.wall(nowNanos));

            assertThat(sweep.problems()).singleElement().asString().contains("/no/such/folder");
            assertThat(sweep.state().management().mastery()).isEqualTo(Mastery.UNKNOWN);
            assertThat(sweep.state().management().problem()).contains("absent9");
        }
    }

    private OpenSm start(Ibsim ibsim, String node, Object... options) throws IOException {
        OpenSm openSm = OpenSm.start(ibsim, fabric.guid(node), options);
        started.add(openSm);
        return openSm;
    }

    /** Other tests run OpenSMs with the same GUIDs. */
    private List<OpenSmProcess> processes() {
        return started.stream()
                .flatMap(openSm -> OpenSmProcess.of(Path.of("/"), openSm.pid()).stream())
                .toList();
    }

    private Management after(Duration time, ManagerPoll poll) throws InterruptedException {
        nowNanos += time.toNanos();
        return poll.poll(ReadTime.wall(nowNanos));
    }

    private Management awaitRoles(ManagerPoll poll, String... roles) {
        await().atMost(Duration.ofMinutes(1))
                .pollInSameThread()
                .untilAsserted(() -> assertThat(roles(after(ManagerPoll.LISTING_EVERY, poll)))
                        .containsExactlyInAnyOrder(roles));
        return poll.current();
    }

    private List<String> roles(Management known) {
        return known.managers().stream()
                .map(each -> each.name(fabric.topology()) + " " + each.role() + " " + each.priority())
                .toList();
    }
}
