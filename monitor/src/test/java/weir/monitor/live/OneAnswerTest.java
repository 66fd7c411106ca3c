package weir.monitor.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;
import static weir.monitor.live.ModelledSite.hosts;
import static weir.monitor.live.ModelledSite.spine;
import static weir.monitor.live.ModelledSite.uplink;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weir.analytics.frame.Frame;
import weir.analytics.health.Fault;
import weir.analytics.health.HealthWatch;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.OverallState;
import weir.analytics.report.OverallState.Level;
import weir.analytics.report.Report;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.demand.Roles;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.DiagnosticsBuilder;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Message;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.TimeRange;
import weir.monitor.advice.Advice;
import weir.monitor.advice.Advisories;
import weir.monitor.query.FabricQuery;
import weir.simulator.flow.CableFault;
import weir.simulator.flow.CongestionControl;
import weir.simulator.flow.Truth;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.store.DatabaseSettings;
import weir.store.Store;
import weir.store.TestDatabase;

/** A question has the same answer live, in the past, from an exported trace and after a restart. */
class OneAnswerTest {
    private static DatabaseSettings database;
    private static Store store;

    @BeforeAll
    static void open() {
        database = TestDatabase.PLAIN.create();
        store = Store.open(database);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("weir.histories", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomHistoryReadsTheSameLiveStoredAndExported(long seed) throws IOException {
        Random random = new Random(seed);
        ModelledSite site = new ModelledSite("random-" + seed, seed);
        site.model.control(seed % 2 == 0 ? CongestionControl.COUNTED : CongestionControl.OFF);
        FabricSettings flags = new FabricSettings(
                null, 4 << random.nextInt(3), null, null, null, null, Duration.ofMinutes(2 + random.nextInt(8)), null);
        HealthWatch neverStopped = new HealthWatch(flags.health());
        NavigableMap<Instant, List<String>> faults = new TreeMap<>();
        Map<Instant, List<String>> seenLive = new TreeMap<>();
        try (InProcessWeir weir = new InProcessWeir(store, flags)) {
            int away = 0;
            for (int step = 0; step < 70; step++) {
                change(site, random);
                List<Message> sweep = site.sweep();
                neverStopped.accept(site.sweeps.get(step));
                faults.put(site.now(), brief(neverStopped.current()));
                if (away > 0) {
                    weir.storeOnly(sweep);
                    if (--away == 0) {
                        weir.start();
                    }
                    continue;
                }
                Report live = weir.receive(sweep).report();
                seenLive.put(site.now(), brief(live));
                assertThat(brief(live.faults())).as("faults at step %d", step).isEqualTo(faults.get(site.now()));
                if (random.nextInt(12) == 0) {
                    weir.restart();
                    assertThat(brief(weir.queries.about(site.id).report()))
                            .as("after a restart at step %d", step)
                            .isEqualTo(brief(live));
                } else if (step < 60 && random.nextInt(25) == 0) {
                    weir.close();
                    away = 1 + random.nextInt(8);
                }
            }

            List<Instant> times = List.copyOf(faults.keySet());
            for (int question = 0; question < 6; question++) {
                int last = 1 + random.nextInt(times.size() - 1);
                Instant from = times.get(random.nextInt(last));
                Instant to = times.get(last);
                FabricQuery moment = weir.queries.about(site.id, null, to);
                assertThat(brief(moment.report().faults()))
                        .as("faults at %s", to)
                        .isEqualTo(faults.get(to));
                if (seenLive.containsKey(to)) {
                    assertThat(brief(moment.report())).as("at %s", to).isEqualTo(seenLive.get(to));
                }

                FabricQuery period = weir.queries.about(site.id, from, to);
                Report stored = period.report();
                Report exported = InProcessWeir.exported(period).report();
                assertThat(brief(exported)).as("from %s to %s", from, to).isEqualTo(brief(stored));
                assertThat(exported.faults()).isEqualTo(stored.faults());
                assertThat(brief(period.loads())).isEqualTo(brief(stored.loads()));
                List<String> held = faults.subMap(from, true, to, true).values().stream()
                        .flatMap(List::stream)
                        .toList();
                assertThat(held).containsAll(brief(stored.faults()));
                assertThat(stored.faults().stream().map(fault -> fault.place().toString()))
                        .as("a period names every place that had a fault")
                        .containsAll(held.stream()
                                .map(fault -> fault.split(" ", 3)[1])
                                .toList());
            }
            assertThat(faults.values()).as("the history had faults").anyMatch(some -> !some.isEmpty());
        }
    }

    private static void change(ModelledSite site, Random random) {
        PortId cable = uplink(1 + random.nextInt(4), 1 + random.nextInt(3));
        switch (random.nextInt(30)) {
            case 0, 1 -> site.model.fail(cable, CableFault.symbolErrors(Math.pow(10, random.nextInt(3) - 1)));
            case 2 -> site.model.fail(cable, new CableFault(0, 0.1));
            case 3, 4, 5 -> site.model.fail(cable, CableFault.NONE);
            case 6 -> site.kill(spine(1 + random.nextInt(2)));
            case 7 -> site.silent.add(spine(3));
            case 8 -> {
                if (site.cables.link(cable) != Topology.ABSENT) {
                    site.cables = random.nextBoolean()
                            ? site.cables.without(List.of(cable))
                            : Cabling.withRate(site.cables, cable, LinkRate.parse("2xNDR"));
                }
            }
            case 9, 10 -> {
                site.cables = ModelledSite.TREE;
                site.silent.clear();
            }
            case 11 -> site.pause(1 + random.nextInt(60));
            case 12, 13, 14 ->
                toggle(site, "ring", Workload.ring("", hosts(1, 5, 9, 13)).alternating(3, 9), hosts(1, 5, 9, 13));
            case 15, 16, 17 ->
                toggle(site, "incast", Workload.incast("", hosts(2, 6, 10), "gpu-014"), hosts(2, 6, 10, 14));
            default -> {}
        }
    }

    private static void toggle(ModelledSite site, String job, Workload workload, List<String> hosts) {
        if (site.runs(job)) {
            site.stop(job);
        } else {
            site.start(job, workload, hosts);
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeadSwitchAndAFlappingCableOutlastARestartAndTheirSweeps(boolean leavesTheTopology) {
        ModelledSite site = new ModelledSite("dead-" + leavesTheTopology, 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            sweep(weir, site, 3);
            if (leavesTheTopology) {
                site.kill(spine(1));
            } else {
                site.silent.add(spine(1));
            }
            site.model.fail(uplink(2, 2), new CableFault(0, 0.5));
            sweep(weir, site, 14);
            site.model.fail(uplink(2, 2), CableFault.NONE);
            List<Fault> before = sweep(weir, site, 3).report().faults();
            assertThat(before)
                    .extracting(Fault::kind)
                    .containsExactlyInAnyOrder(
                            leavesTheTopology ? Fault.Kind.SWITCH_DOWN : Fault.Kind.SWITCH_SILENT, Fault.Kind.FLAPPING);

            TestDatabase.execute(
                    database,
                    "DELETE FROM weir.sweep_end WHERE fabric = '%s' AND slot_nanos < %d RETURNING 1"
                            .formatted(site.id, Nanos.of(site.now())));
            weir.restart();
            sweep(weir, site, 2);
            weir.restart();
            List<Fault> after = sweep(weir, site, 20).report().faults();
            assertThat(brief(after)).isEqualTo(brief(before));
            assertThat(after)
                    .extracting(Fault::firstNanos)
                    .isEqualTo(before.stream().map(Fault::firstNanos).toList());

            site.cables = ModelledSite.TREE;
            site.silent.clear();
            assertThat(sweep(weir, site, 1).report().faults())
                    .extracting(Fault::kind)
                    .containsExactly(Fault.Kind.FLAPPING);
            site.pause(360);
            assertThat(sweep(weir, site, 1).report().faults()).isEmpty();
        }
    }

    @Test
    void aDeadSwitchComesBackToMindWhenTheStoreAnswersAgain() {
        ModelledSite site = new ModelledSite("unread", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            sweep(weir, site, 3);
            site.kill(spine(1));
            List<Fault> before = sweep(weir, site, 6).report().faults();
            assertThat(before).extracting(Fault::kind).containsExactly(Fault.Kind.SWITCH_DOWN);
            weir.close();
            TestDatabase.execute(database, "ALTER TABLE weir.fault_watch RENAME TO away");
            try {
                weir.start();
                assertThat(sweep(weir, site, 2).report().faults()).isEmpty();
            } finally {
                TestDatabase.execute(database, "ALTER TABLE weir.away RENAME TO fault_watch");
            }
            assertThat(brief(sweep(weir, site, 4).report().faults())).isEqualTo(brief(before));
        }
    }

    @Test
    void aCableThatFailedShowsAtEveryLaterMomentOfItsHoldAndAtNoEarlierOne() throws IOException {
        ModelledSite site = new ModelledSite("paused", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            sweep(weir, site, 3);
            Instant healthy = site.now();
            site.model.fail(uplink(1, 1), new CableFault(0, 0.5));
            sweep(weir, site, 3);
            site.model.fail(uplink(1, 1), CableFault.NONE);
            sweep(weir, site, 20);
            Instant paused = site.now();
            sweep(weir, site, 3);

            FabricQuery window = weir.queries.about(site.id, paused.minusSeconds(60), paused);
            assertThat(List.of(
                            weir.queries.about(site.id, null, paused).report(),
                            window.report(),
                            InProcessWeir.exported(window).report()))
                    .allSatisfy(report -> {
                        assertThat(report.faults()).extracting(Fault::kind).containsExactly(Fault.Kind.FLAPPING);
                        assertThat(OverallState.of(report))
                                .isEqualTo(new OverallState(Level.FAULTY, "1 cable needs attention."));
                    });
            assertThat(OverallState.of(
                                    weir.queries.about(site.id, null, healthy).report())
                            .level())
                    .isEqualTo(Level.HEALTHY);
        }
    }

    @Test
    void aLinkHasOneUtilizationAtOneMoment() {
        ModelledSite site = new ModelledSite("bursty", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            sweep(weir, site, 5);
            site.start("ring", Workload.ring("", hosts(1, 5)).at(200), hosts(1, 5));
            sweep(weir, site, 2);
            int link = Cabling.linksFrom(ModelledSite.TREE, "gpu-001 mlx5_0")[0];
            FabricQuery live = weir.queries.about(site.id);
            Instant then = site.now();
            site.stop("ring");
            sweep(weir, site, 2);
            FabricQuery past = weir.queries.about(site.id, null, then.plusSeconds(3));

            assertThat(List.of(
                            live.loads(),
                            live.report().loads(),
                            past.loads(),
                            past.link(ModelledSite.TREE.portId(link))
                                    .orElseThrow()
                                    .loads(),
                            past.report().loads()))
                    .allSatisfy(
                            frame -> assertThat(frame.utilization().get(link)).isCloseTo(0.5, within(0.01)));
        }
    }

    @Test
    void aLinkHasOneShareOfMarkedPacketsLiveStoredAndExported() throws IOException {
        ModelledSite site = new ModelledSite("marking", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            site.model.control(CongestionControl.COUNTED);
            site.start("incast", Workload.incast("", hosts(2, 6), "gpu-014").at(400), hosts(2, 6, 14));
            sweep(weir, site, 6);
            PortId port = Cabling.port(ModelledSite.TREE, "leaf-04", "gpu-014 mlx5_0");
            FabricQuery period = weir.queries.about(site.id, site.now().minusSeconds(40), site.now());
            Truth truth = site.model.advance(1);

            assertThat(truth.bottlenecks()).contains(ModelledSite.TREE.link(port));
            assertThat(List.of(
                            weir.queries.about(site.id).loads(),
                            period.loads(),
                            InProcessWeir.exported(period).report().loads()))
                    .allSatisfy(frame -> assertThat(IntStream.of(truth.bottlenecks())
                                    .mapToDouble(frame.marked()::get)
                                    .max()
                                    .orElseThrow())
                            .isCloseTo(0.1, within(1e-4)));
            assertThat(period.link(port).orElseThrow().points())
                    .allSatisfy(point -> assertThat(point.marked())
                            .isCloseTo(truth.marked(ModelledSite.TREE.link(port)), within(1e-4)));
        }
    }

    @Test
    void aTimeWithoutSweepsHasNoDataAndSweepsThatHaveStoppedAreStale() {
        ModelledSite site = new ModelledSite("gap", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            Instant start = site.now();
            sweep(weir, site, 3);
            Instant gap = site.now().plusSeconds(300);
            site.pause(100);
            sweep(weir, site, 3);

            for (Instant end : List.of(start.minusSeconds(60), gap, site.now().plusSeconds(600))) {
                FabricQuery period = weir.queries.about(site.id, end.minusSeconds(60), end);
                FabricQuery moment = weir.queries.about(site.id, null, end);
                Stream.<Runnable>of(
                                period::report,
                                period::loads,
                                period::nodesAndJobs,
                                period::export,
                                () -> period.frames(frame -> {}),
                                moment::report,
                                moment::loads)
                        .forEach(question -> assertThatThrownBy(question::run).hasMessageStartingWith("No data"));
            }
            FabricQuery live = weir.queries.about(site.id);
            assertThat(OverallState.of(live.report()).level()).isEqualTo(Level.PARTLY_SEEN);
            assertThat(live.overall(live.report()).level()).isEqualTo(Level.STALE);
        }
    }

    @Test
    void aFabricsOwnSettingGoesBeforeItsCollectorsAndThatBeforeTheFlag() throws IOException {
        ModelledSite declared = new ModelledSite("declared", 1);
        ModelledSite plain = new ModelledSite("plain", 1);
        declared.declare(RoutingMode.ADAPTIVE, true);
        plain.declare(RoutingMode.UNKNOWN, false);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.routed(RoutingMode.STATIC, 4))) {
            for (ModelledSite site : List.of(declared, plain)) {
                site.start("incast", Workload.incast("", hosts(2, 6), "gpu-014"), hosts(2, 6, 14));
                sweep(weir, site, 8);
            }
            Report asDeclared = weir.queries.about(declared.id).report();
            assertThat(asDeclared.routingMode()).isEqualTo(RoutingMode.ADAPTIVE);
            assertThat(weir.queries.about(plain.id).report().routingMode()).isEqualTo(RoutingMode.STATIC);
            assertThat(stall(asDeclared)).isGreaterThan(0.3);
            assertThat(stall(weir.queries.about(plain.id).report())).isCloseTo(stall(asDeclared) / 2, within(0.01));

            weir.live.change(declared.id, own -> FabricSettings.routed(RoutingMode.UNKNOWN, 2));
            Report changed = weir.queries.about(declared.id).report();
            weir.restart();
            FabricQuery period = weir.queries.about(declared.id, declared.now().minusSeconds(50), null);
            assertThat(List.of(
                            changed,
                            weir.queries.about(declared.id).report(),
                            period.report(),
                            InProcessWeir.exported(period).report()))
                    .allSatisfy(report -> {
                        assertThat(report.routingMode()).isEqualTo(RoutingMode.UNKNOWN);
                        assertThat(stall(report)).isCloseTo(stall(asDeclared) / 4, within(0.01));
                    });
            assertThat(weir.queries.about(plain.id).report().routingMode()).isEqualTo(RoutingMode.STATIC);
        }
    }

    @Test
    void aFadingCableKeepsItsPastAndItsWarningAcrossRestarts() throws IOException {
        ModelledSite site = new ModelledSite("fading", 1);
        PortId port = uplink(1, 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            BiFunction<String, Double, List<Fault>> nextDay = (serial, dbm) -> {
                site.pause(Duration.ofDays(1).toNanos() / ModelledSite.STEP);
                site.diagnostics = new Diagnostics(Map.of(
                        port,
                        new DiagnosticsBuilder()
                                .module(null, null, serial)
                                .lanes(Gauge.RX_POWER_DBM, dbm)
                                .build(Nanos.of(site.now()))
                                .orElseThrow()));
                return sweep(weir, site, 2).report().faults();
            };
            Stream.of(1.0, 1.1, 0.9)
                    .forEach(dbm -> assertThat(nextDay.apply("OLD", dbm)).isEmpty());
            // No sweep that a restart reads back is so old.
            site.pause(Duration.ofDays(10).toNanos() / ModelledSite.STEP);
            assertThat(nextDay.apply("OLD", 0.0)).isEmpty();
            weir.restart();

            assertThat(nextDay.apply("OLD", -1.6))
                    .singleElement()
                    .satisfies(
                            fault -> assertThat(fault.toFinding().sentence()).contains("it was 0.9 dBm 12 days ago"));
            Instant warned = site.now();
            assertThat(nextDay.apply("OLD", -1.2)).hasSize(1);
            weir.restart();
            FabricQuery period = weir.queries.about(site.id, warned.minusSeconds(10), warned);
            assertThat(List.of(
                            weir.queries.about(site.id).report(),
                            weir.queries.about(site.id, null, warned).report(),
                            period.report(),
                            InProcessWeir.exported(period).report()))
                    .allSatisfy(report ->
                            assertThat(report.faults()).extracting(Fault::kind).containsExactly(Fault.Kind.FADING));
            assertThat(weir.queries.about(site.id).signals(port).get(0).days().daysWith(Gauge.RX_POWER_DBM))
                    .hasSize(6);

            assertThat(nextDay.apply("NEW", -1.6)).isEmpty();
            assertThat(nextDay.apply("NEW", -1.6)).isEmpty();
            weir.restart();
            assertThat(weir.queries.about(site.id).signals(port).get(0).days().daysWith(Gauge.RX_POWER_DBM))
                    .hasSize(2);
        }
    }

    @Test
    void anotherLimitJudgesThePastAgain() {
        ModelledSite site = new ModelledSite("limits", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            site.model.fail(uplink(1, 1), CableFault.symbolErrors(1));
            sweep(weir, site, 5);
            Instant then = site.now();
            sweep(weir, site, 2);
            Supplier<List<List<Fault>>> faults = () -> List.of(
                    weir.queries.about(site.id).report().faults(),
                    weir.queries.about(site.id, null, then).report().faults());
            assertThat(faults.get()).allSatisfy(found -> assertThat(found).hasSize(1));

            weir.live.change(site.id, own -> new FabricSettings(null, null, null, null, null, 1e-9, null, null));
            assertThat(faults.get()).allSatisfy(found -> assertThat(found).isEmpty());
            weir.live.change(site.id, own -> FabricSettings.NONE);
            assertThat(faults.get()).allSatisfy(found -> assertThat(found).hasSize(1));
        }
    }

    @Test
    void adviceRestsOnThePeriodThatWasAskedAbout() {
        ModelledSite site = new ModelledSite("advised", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE);
                Advisories advisories = new Advisories(store, Roles.NONE)) {
            site.start("earlier", Workload.ring("", hosts(1, 5, 9, 13)), hosts(1, 5, 9, 13));
            sweep(weir, site, 1);
            Instant from = site.now();
            sweep(weir, site, 8);
            Instant to = site.now();
            site.stop("earlier");
            site.start("later", Workload.ring("", hosts(2, 6)), hosts(2, 6));
            sweep(weir, site, 8);

            FabricQuery query = weir.queries.about(site.id, from, to);
            long number = advisories
                    .ask(query.status(), query.report(), Integer.MAX_VALUE)
                    .number();
            Advice advice = await().until(
                            () -> advisories.require(site.id, number).advice(), done -> done.prediction() != null);
            assertThat(advice.prediction().after().speedByJob()).containsOnlyKeys("earlier");
            assertThat(advice.request().traffic()).isEqualTo(new TimeRange(Nanos.of(from), Nanos.of(to)));
        }
    }

    @Test
    void theStateNamesTheWorstAndCountsEachCableOnce() {
        ModelledSite site = new ModelledSite("states", 1);
        try (InProcessWeir weir = new InProcessWeir(store, FabricSettings.NONE)) {
            IntFunction<OverallState> after =
                    sweeps -> OverallState.of(sweep(weir, site, sweeps).report());
            assertThat(after.apply(1).level()).isEqualTo(Level.CANNOT_TELL);
            assertThat(after.apply(1).level()).isEqualTo(Level.HEALTHY);
            site.silent.add(spine(1));
            assertThat(after.apply(1).sentence()).contains("no wait figure for 4 of 56 ports");
            site.silent.clear();

            site.cables = Cabling.withRate(site.cables, uplink(1, 1), LinkRate.parse("2xNDR"));
            assertThat(after.apply(1)).isEqualTo(new OverallState(Level.NEEDS_ATTENTION, "1 cable needs attention."));
            site.model.fail(uplink(1, 1), CableFault.symbolErrors(100));
            assertThat(after.apply(1)).isEqualTo(new OverallState(Level.FAULTY, "1 cable needs attention."));
            site.start("incast", Workload.incast("", hosts(2, 6), "gpu-014"), hosts(2, 6, 14));
            OverallState slowed = after.apply(8);
            assertThat(slowed.level()).isEqualTo(Level.JOBS_SLOWED);
            assertThat(slowed.sentence())
                    .startsWith("Congestion from")
                    .endsWith("slows 1 job; 1 cable needs attention.");
        }
    }

    private static double stall(Report report) {
        return report.loads().stall().get(Cabling.linksFrom(ModelledSite.TREE, "gpu-002 mlx5_0")[0]);
    }

    private static FabricStatus sweep(InProcessWeir weir, ModelledSite site, int times) {
        IntStream.range(1, times).forEach(sweep -> weir.receive(site.sweep()));
        return weir.receive(site.sweep());
    }

    /** A stored fault has the figures of its worst sweep, so those are left out. */
    private static List<String> brief(List<Fault> faults) {
        return faults.stream()
                .map(fault -> fault.kind() + " " + fault.place() + " " + fault.severity())
                .sorted()
                .toList();
    }

    private static String brief(Frame frame) {
        return IntStream.range(0, frame.topology().linkCount())
                .mapToObj(link -> "%.3f/%.3f/%.3f/%.3f/%.3f"
                        .formatted(
                                frame.utilization().get(link),
                                frame.stall().get(link),
                                frame.marked().get(link),
                                frame.notified().get(link),
                                frame.arrivedMarked().get(link)))
                .collect(Collectors.joining(" "));
    }

    private static List<String> brief(Report report) {
        Diagnosis diagnosis = report.diagnosis();
        List<String> lines = new ArrayList<>(brief(report.faults()));
        lines.add(diagnosis.mean().startNanos() + " to " + diagnosis.mean().endNanos() + " " + report.routingMode());
        lines.add(OverallState.of(report).toString());
        lines.add(brief(report.loads()));
        diagnosis.findings().forEach(finding -> lines.add(finding.sentence()));
        diagnosis.verdicts().forEach(verdict -> lines.add(verdict.job().id() + verdict.sentence(diagnosis.topology())));
        return lines;
    }
}
