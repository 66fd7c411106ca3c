package weir.analytics.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;
import static weir.analytics.Scenario.gpus;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import weir.analytics.Scenario;
import weir.analytics.congestion.Confidence;
import weir.analytics.congestion.Imbalance;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.demand.CollectivePattern;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Period;
import weir.analytics.frame.Shares;
import weir.analytics.frame.Window;
import weir.analytics.tpr.DemandImpacts;
import weir.analytics.tpr.SwitchImpact;
import weir.analytics.verdicts.Outlier;
import weir.analytics.verdicts.Verdict;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.simulator.networks.FatTree;
import weir.simulator.networks.UpDownTables;

class DiagnosisTest {
    /** Four leaves of four hosts, and four spines. The n-th host of any leaf is reached through the n-th spine. */
    private final Topology tree = FatTree.twoLevel(4, 4, 4).build();

    private Scenario on(Topology topology) {
        return Scenario.withTables(topology, UpDownTables.of(topology), 1);
    }

    /** Both jobs send from the first leaf through the first spine. */
    private Scenario collision() {
        return on(tree).start(Workload.incast("a", gpus(1), "gpu-005").alternating(2, 5), gpus(1, 5))
                .start(Workload.incast("b", gpus(2), "gpu-009").alternating(3, 4), gpus(2, 9))
                .start(Workload.ring("free", gpus(3, 7, 11, 15)).alternating(4, 3), gpus(3, 7, 11, 15))
                .run(20);
    }

    /** The same frames, but from the given one on every cable reports another rate. */
    private static List<Frame> withRate(List<Frame> frames, int from, LinkRate rate) {
        FabricState before = frames.get(0).state();
        Topology after = new Topology(
                before.topology().nodes(),
                before.topology().cables().stream()
                        .map(cable -> new Cable(cable.a(), cable.b(), rate))
                        .toList());
        FabricState state = new FabricState(after, before.tables(), before.jobs());
        return IntStream.range(0, frames.size())
                .mapToObj(index -> {
                    Frame frame = frames.get(index);
                    return index < from
                            ? frame
                            : new Frame(
                                    state, frame.startNanos(), frame.endNanos(), frame.utilization(), frame.stall());
                })
                .toList();
    }

    @Test
    void aRateThatBecomesUnknownLeavesTheEarlierFiguresStanding() {
        Scenario scenario = collision();
        List<Frame> frames = withRate(scenario.frames(), 19, new LinkRate(0, null));
        Diagnostician diagnostician = new Diagnostician(HostRule.DEFAULT);
        DemandEstimate demand = diagnostician.estimate(frames, RoutingMode.STATIC);
        Diagnosis diagnosis = diagnostician.diagnose(new Window(frames), RoutingMode.STATIC, demand, List.of());

        Diagnosis known = scenario.diagnose();
        double lostGbps = known.roots().get(0).lostGbps();
        double sentGbps = verdict(known, "a").sentGbps();
        assertThat(diagnosis.roots().get(0).lostGbps()).isBetween(0.8 * lostGbps, lostGbps);
        assertThat(verdict(diagnosis, "a").sentGbps()).isBetween(0.8 * sentGbps, sentGbps);
        assertThat(demand.fit()).isBetween(0.0, 1.0);
    }

    @Test
    void aJobIsNotTakenForTheOneThatHadItsHostsBefore() {
        List<Frame> run = collision().frames();
        FabricState now = run.get(0).state();
        List<Job> earlier = now.jobs().jobs().stream()
                .map(job -> new Job("earlier " + job.id(), job.name(), job.hosts()))
                .toList();
        FabricState before = new FabricState(now.topology(), now.tables(), new JobList(earlier));
        // The earlier jobs share just one frame, so their timing cannot tell them apart.
        for (int start = 0; start < 5; start++) {
            List<Frame> frames = new ArrayList<>(run.subList(start, run.size()));
            Frame first = frames.get(0);
            frames.set(0, new Frame(before, first.startNanos(), first.endNanos(), first.utilization(), first.stall()));

            assertThat(new Diagnostician(HostRule.DEFAULT)
                            .estimate(frames, RoutingMode.STATIC)
                            .jobs())
                    .filteredOn(job -> job.id().equals("a"))
                    .singleElement()
                    .matches(DemandEstimate.JobTraffic::isTrusted);
        }
    }

    @Test
    void eachFrameKeepsTheRateThatItsLinksRanAt() {
        List<Frame> frames = collision().frames();
        LinkRate full = tree.rate(0);
        Window window = new Window(withRate(frames, 10, new LinkRate(full.lanes() / 2, full.speed())));
        int link = IntStream.range(0, tree.linkCount())
                .filter(busy -> window.utilization(busy, 0) > 0.1)
                .findFirst()
                .orElseThrow();

        assertThat(window.gbps(link, 0)).isCloseTo(window.utilization(link, 0) * full.gbps(), within(1e-6));
        assertThat(window.gbps(link, 19)).isCloseTo(window.utilization(link, 19) * full.gbps() / 2, within(1e-6));
    }

    @Test
    void hostsCabledToEachOtherAreJudgedWithoutASwitch() {
        List<Integer> adapters = IntStream.range(0, tree.nodeCount())
                .filter(tree::isHost)
                .limit(2)
                .boxed()
                .toList();
        List<Node> nodes = adapters.stream().map(tree::node).toList();
        Topology pair = new Topology(
                nodes,
                List.of(new Cable(
                        new PortId(nodes.get(0).guid(), 1),
                        new PortId(nodes.get(1).guid(), 1),
                        tree.rate(0))));
        Shares utilization = Shares.of(new double[] {0.3, 0}, 10);
        Shares stall = Shares.of(new double[] {0.5, 0}, 10);
        FabricState state =
                new FabricState(pair, ForwardingTables.NONE, new JobList(List.of(new Job("j", "", gpus(1, 2)))));
        List<Frame> frames = List.of(new Frame(state, 0, 10 * Nanos.PER_SECOND, utilization, stall));

        for (RoutingMode mode : RoutingMode.values()) {
            Diagnostician diagnostician = new Diagnostician(HostRule.DEFAULT);
            Diagnosis diagnosis =
                    diagnostician.diagnose(new Window(frames), mode, diagnostician.estimate(frames, mode), List.of());
            assertThat(diagnosis.roots())
                    .extracting(Root::link, Root::kind)
                    .containsExactly(tuple(0, RootKind.SLOW_HOST));
            assertThat(verdict(diagnosis, "j").cause()).isEqualTo(Verdict.Cause.TOO_LITTLE_DATA);
        }
    }

    private static Verdict verdict(Diagnosis diagnosis, String job) {
        return diagnosis.verdicts().stream()
                .filter(verdict -> verdict.job().id().equals(job))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void namesTheFullLinkThatDoesNotWaitAndTheJobsThatMeetThere() {
        Scenario scenario = collision();
        Diagnosis diagnosis = scenario.diagnose();
        int uplink = tree.link(Cabling.port(tree, "leaf-01", "spine-01"));

        assertThat(diagnosis.roots()).singleElement().satisfies(root -> {
            assertThat(root.links()).containsExactly(uplink);
            assertThat(root.kind()).isEqualTo(RootKind.COLLIDING_ROUTES);
            assertThat(root.confidence()).isEqualTo(Confidence.HIGH);
            assertThat(root.jobs()).containsExactly("a", "b");
            assertThat(root.victims())
                    .map(link -> tree.node(tree.source(link)).name())
                    .containsExactly("gpu-001 mlx5_0", "gpu-002 mlx5_0");
            assertThat(root.share()).isCloseTo(scenario.bottleneckShare(uplink), within(0.15));
            assertThat(root.flows()).hasSize(2);
        });
        assertThat(diagnosis.mean().stall().get(uplink)).isZero();
        assertThat(verdict(diagnosis, "a").cause()).isEqualTo(Verdict.Cause.FABRIC);
        assertThat(verdict(diagnosis, "a").sentence(tree)).contains("leaf-01", "spine-01", "collides with job b");
        assertThat(verdict(diagnosis, "free").cause()).isEqualTo(Verdict.Cause.NO_SIGN);
    }

    /** Job "long" sends through the first leaf's first uplink all along, and the others do in turn. */
    private Scenario inTurn() {
        return on(tree).start(Workload.incast("long", gpus(1), "gpu-005"), gpus(1, 5))
                .start(Workload.incast("first", gpus(2), "gpu-009"), gpus(2, 9))
                .run(10)
                .stop("first")
                .start(Workload.incast("second", gpus(2), "gpu-009"), gpus(2, 9))
                .run(10)
                .stop("second")
                .stop("long")
                .start(Workload.incast("alone", gpus(2), "gpu-009").at(100), gpus(2, 9))
                .run(10);
    }

    private static void assertCollideOnlyInTheirOwnTime(Diagnosis diagnosis) {
        assertThat(verdict(diagnosis, "long").collidesWith()).containsExactly("first", "second");
        for (String job : List.of("first", "second")) {
            assertThat(verdict(diagnosis, job).collidesWith()).containsExactly("long");
            assertThat(verdict(diagnosis, job).stretch().communicatingShare()).isCloseTo(1, within(0.01));
            assertThat(verdict(diagnosis, job).sentGbps()).isCloseTo(200, within(1.0));
        }
        assertThat(verdict(diagnosis, "alone").cause()).isEqualTo(Verdict.Cause.NO_SIGN);
        assertThat(verdict(diagnosis, "alone").sentGbps()).isCloseTo(100, within(1.0));
        assertThat(diagnosis.roots()).isNotEmpty().allSatisfy(root -> {
            assertThat(root.jobs()).containsExactly("first", "long", "second");
            assertThat(root.flows()).noneMatch(flow -> flow.job().equals("alone"));
        });
    }

    @Test
    void jobsThatRanOneAfterTheOtherDoNotCollide() {
        assertCollideOnlyInTheirOwnTime(inTurn().diagnose());
    }

    @Test
    void norDoTheyWhenOneFrameHoldsTheEndOfOneAndTheStartOfTheNext() {
        JobList accounted = new JobList(List.of(
                ended("long", gpus(1, 5), 0, 200),
                ended("first", gpus(2, 9), 0, 100),
                ended("second", gpus(2, 9), 100, 200),
                ended("alone", gpus(2, 9), 200, 300)));
        List<Frame> fine = inTurn().frames();
        List<Frame> coarse = IntStream.range(0, 10)
                .mapToObj(third ->
                        Period.meanOf(fine.subList(3 * third, 3 * third + 3)).orElseThrow())
                .map(frame -> new Frame(
                        new FabricState(tree, frame.state().tables(), accounted),
                        frame.startNanos(),
                        frame.endNanos(),
                        frame.utilization(),
                        frame.stall()))
                .toList();
        Diagnostician diagnostician = new Diagnostician(HostRule.DEFAULT);

        assertCollideOnlyInTheirOwnTime(diagnostician.diagnose(
                new Window(coarse), RoutingMode.STATIC, diagnostician.estimate(coarse, RoutingMode.STATIC), List.of()));
    }

    private static Job ended(String id, List<String> hosts, long start, long end) {
        return new Job(id, "", hosts, "", "COMPLETED", Instant.ofEpochSecond(start), Instant.ofEpochSecond(end));
    }

    /** Rings on shuffled tables give roots in series and side by side, with victims in common. */
    @Property(seed = "1", tries = 24)
    void lostBandwidthIsCountedOnce(
            @ForAll long seed, @ForAll boolean adaptive, @ForAll boolean withTables, @ForAll boolean adaptersRead) {
        Topology topology = FatTree.twoLevel(4, 6, 2).build();
        Scenario scenario = adaptive
                ? Scenario.adaptive(topology)
                : Scenario.withTables(topology, UpDownTables.shuffled(topology, seed), seed);
        List<String> hosts = new ArrayList<>(gpus(IntStream.rangeClosed(1, 24).toArray()));
        Collections.shuffle(hosts, new Random(seed));
        for (int job = 0; job < 3; job++) {
            List<String> ring = List.copyOf(hosts.subList(8 * job, 8 * job + 8));
            scenario.start(Workload.ring("job" + job, ring), ring);
        }
        IntPredicate counts = link -> topology.isSwitch(topology.source(link)) != adaptersRead;
        List<Frame> frames = scenario.run(3).frames().stream()
                .map(frame -> new Frame(
                        withTables ? frame.state() : FabricState.of(topology),
                        frame.startNanos(),
                        frame.endNanos(),
                        frame.utilization(),
                        Shares.of(
                                IntStream.range(0, topology.linkCount())
                                        .mapToDouble(link -> adaptersRead || counts.test(link)
                                                ? frame.stall().get(link)
                                                : Double.NaN)
                                        .toArray(),
                                10)))
                .toList();
        RoutingMode mode = adaptive ? RoutingMode.ADAPTIVE : RoutingMode.STATIC;
        Diagnostician diagnostician = new Diagnostician(HostRule.DEFAULT);
        Diagnosis diagnosis =
                diagnostician.diagnose(new Window(frames), mode, diagnostician.estimate(frames, mode), List.of());

        double lost = diagnosis.roots().stream().mapToDouble(Root::lostGbps).sum();
        double waited = diagnosis.roots().stream()
                .flatMap(root -> root.victims().stream())
                .distinct()
                .filter(counts::test)
                .mapToDouble(link -> diagnosis.mean().stall().get(link) * topology.gbps(link))
                .sum();
        assertThat(lost).isBetween(adaptersRead ? waited - 0.01 : 0, waited + 0.01);
        assertThat(lost > 0).isEqualTo(waited > 0);
    }

    @Test
    void findsTheSameRootWithoutTablesOrJobsAndSaysThatItIsLessSure() {
        Diagnosis diagnosis = collision().diagnose(state -> FabricState.of(state.topology()));
        assertThat(diagnosis.roots())
                .extracting(root -> tree.portId(root.link()), Root::confidence)
                .containsExactly(tuple(Cabling.port(tree, "leaf-01", "spine-01"), Confidence.LOW));
    }

    @Test
    void manySendersAndASlowHostLieWithTheHost() {
        Scenario scenario = on(tree).start(Workload.incast("gather", gpus(2, 3, 4), "gpu-001"), gpus(1, 2, 3, 4))
                .start(Workload.ring("ring", gpus(6, 10, 14)), gpus(6, 10, 14));
        scenario.model().drain("gpu-010 mlx5_0", 100);
        Diagnosis diagnosis = scenario.run(3).diagnose();

        assertThat(diagnosis.roots())
                .extracting(
                        Root::kind, root -> tree.node(tree.target(root.link())).name())
                .containsExactlyInAnyOrder(
                        tuple(RootKind.MANY_SENDERS, "gpu-001 mlx5_0"), tuple(RootKind.SLOW_HOST, "gpu-010 mlx5_0"));
        assertThat(diagnosis.verdicts()).extracting(Verdict::cause).containsOnly(Verdict.Cause.HOST);
    }

    @Test
    void aLinkSlowerThanThoseBesideItIsItsOwnKind() {
        PortId slow = Cabling.port(tree, "spine-01", "leaf-02");
        Topology worn = Cabling.withRate(tree, slow, LinkRate.parse("1xNDR"));
        Diagnosis diagnosis = Scenario.withTables(worn, UpDownTables.of(tree), 1)
                .start(Workload.ring("ring", gpus(1, 5, 9)), gpus(1, 5, 9))
                .run(3)
                .diagnose();
        assertThat(diagnosis.roots()).isNotEmpty().allMatch(root -> root.kind() == RootKind.SLOW_LINK);
        assertThat(diagnosis.roots()).map(root -> worn.portId(root.link())).contains(slow);
    }

    @Test
    void underAdaptiveRoutingALeafsUplinksAreOneRootOfTooLittleCapacity() {
        Topology thin = FatTree.twoLevel(3, 6, 2).build();
        Scenario scenario = Scenario.adaptive(thin);
        for (int host = 1; host <= 4; host++) {
            int peer = host + (host % 2 == 0 ? 6 : 12);
            scenario.start(Workload.incast("job" + host, gpus(host), gpus(peer).get(0)), gpus(host, peer));
        }
        assertThat(scenario.run(3).diagnose().roots()).singleElement().satisfies(root -> {
            assertThat(root.kind()).isEqualTo(RootKind.TOO_LITTLE_CAPACITY);
            assertThat(root.links())
                    .map(thin::portId)
                    .containsExactly(
                            Cabling.port(thin, "leaf-01", "spine-01"), Cabling.port(thin, "leaf-01", "spine-02"));
        });
    }

    @Test
    void trafficThatDoesNotSpreadIsAFindingOnlyWhereRoutingShouldAdapt() {
        List<Frame> frames = collision().frames();
        Diagnostician diagnostician = new Diagnostician(HostRule.DEFAULT);
        Function<RoutingMode, List<Imbalance>> found = mode -> diagnostician
                .diagnose(new Window(frames), mode, DemandEstimate.none(tree), List.of())
                .imbalances();
        assertThat(found.apply(RoutingMode.ADAPTIVE))
                .map(group -> tree.portId(group.busiest()))
                .contains(Cabling.port(tree, "leaf-01", "spine-01"));
        assertThat(found.apply(RoutingMode.STATIC)).isEmpty();
    }

    @Test
    void anAdapterThatIdlesAmongBusyOnesPointsAtItsHostAndUnknownHostsAtNothing() {
        Diagnosis diagnosis = on(tree).start(Workload.ring("lame", gpus(1, 5, 9)), gpus(1, 5, 9, 13))
                .start(Workload.ring("lost", gpus(2, 6)), List.of("elm1", "elm2"))
                .run(3)
                .diagnose();
        assertThat(verdict(diagnosis, "lame").cause()).isEqualTo(Verdict.Cause.HOST);
        assertThat(verdict(diagnosis, "lame").sentence(tree)).contains("gpu-013 mlx5_0 moves only 0%");
        assertThat(verdict(diagnosis, "lost").cause()).isEqualTo(Verdict.Cause.TOO_LITTLE_DATA);
    }

    @Test
    void anAdapterCanStandOutFromItsOwnLastHourAlone() {
        Scenario scenario = on(tree).start(Workload.ring("job", gpus(1, 5)).at(300), gpus(1, 5, 2, 6, 3, 7));
        scenario.model().start(Workload.ring("rest", gpus(2, 6, 3, 7)).at(80));
        scenario.run(3)
                .model()
                .stop("job")
                .start(Workload.ring("job", gpus(1, 5)).at(80));
        List<Frame> frames = scenario.run(2).frames();
        Diagnosis diagnosis = new Diagnostician(HostRule.DEFAULT)
                .diagnose(
                        new Window(frames.subList(3, 5)),
                        RoutingMode.STATIC,
                        DemandEstimate.none(tree),
                        frames.subList(0, 3));
        assertThat(verdict(diagnosis, "job").outliers())
                .hasSize(2)
                .allMatch(outlier -> outlier.against() == Outlier.Against.OWN_PAST);
    }

    @Test
    void theDemandTellsAShiftFromUniformTrafficWhichCountersAloneCannot() {
        Scenario scenario = on(tree);
        for (int host = 1; host <= 4; host++) {
            List<String> ring = gpus(host, host + 4, host + 8, host + 12);
            scenario.start(Workload.ring("ring" + host, ring).at(200), ring);
        }
        Diagnosis diagnosis = scenario.run(3).diagnose();
        Guid leaf = Cabling.port(tree, "leaf-01", "spine-01").guid();
        SwitchImpact impact = new DemandImpacts(
                        diagnosis.demand(), Forwarding.of(tree, UpDownTables.of(tree), RoutingMode.STATIC))
                .of(diagnosis.mean(), leaf)
                .orElseThrow();
        assertThat(impact.local()).isCloseTo(2, within(0.01));
        assertThat(impact.global()).isCloseTo(0, within(0.01));
    }

    @Property(seed = "1", tries = 12)
    void onRandomRingsTheRootsAreTheTrueBottlenecksAndTheDemandFits(
            @ForAll long seed, @ForAll boolean listedInRankOrder) {
        Random random = new Random(seed);
        Topology topology = FatTree.twoLevel(8, 8, 8).build();
        Scenario scenario = Scenario.withTables(topology, UpDownTables.shuffled(topology, seed), seed);
        List<String> hosts = new ArrayList<>(gpus(IntStream.rangeClosed(1, 64).toArray()));
        Collections.shuffle(hosts, random);
        for (int job = 0; job < 8; job++) {
            List<String> ring = List.copyOf(hosts.subList(8 * job, 8 * job + 8));
            scenario.start(
                    Workload.ring("job" + job, ring)
                            .alternating(3 + 6 * random.nextDouble(), 3 + 6 * random.nextDouble()),
                    listedInRankOrder ? ring : ring.stream().sorted().toList());
        }
        Diagnosis diagnosis = scenario.run(40).diagnose();

        assertThat(diagnosis.demand().fit()).isGreaterThan(0.95);
        assertThat(diagnosis.demand().jobs())
                .allMatch(job -> job.isTrusted() && (!listedInRankOrder || job.pattern() == CollectivePattern.RING));
        List<Integer> named = diagnosis.roots().stream().map(Root::link).toList();
        List<Integer> real = IntStream.range(0, topology.linkCount())
                .filter(link -> scenario.bottleneckShare(link) >= 0.1)
                .boxed()
                .toList();
        assertThat(real.stream().filter(named::contains).count()).isGreaterThanOrEqualTo((long) (0.9 * real.size()));
        assertThat(named.stream()
                        .filter(link -> scenario.bottleneckShare(link) > 0)
                        .count())
                .isGreaterThanOrEqualTo((long) (0.9 * named.size()));
    }
}
