package weir.monitor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import weir.analytics.Finding;
import weir.analytics.accounts.Charge;
import weir.analytics.accounts.JobAccount;
import weir.analytics.accounts.JobEntry;
import weir.analytics.accounts.Loss;
import weir.analytics.accounts.Tally;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableRecord;
import weir.analytics.frame.Frame;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultSpan;
import weir.analytics.hosts.HostTrouble;
import weir.analytics.hosts.Recoveries;
import weir.analytics.hosts.Recovery;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.Silence;
import weir.analytics.load.FrameTotal;
import weir.analytics.report.FabricSettings;
import weir.analytics.signal.PortPast;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.demand.NamedDemand;
import weir.fabric.demand.Roles;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.SignalDays;
import weir.fabric.jobs.Job;
import weir.fabric.plan.CablingPlan;
import weir.fabric.plan.PlannedCable;
import weir.fabric.plan.PlannedEnd;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.Digest;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Topology;
import weir.fabric.tpr.RegionBounds;
import weir.formats.envelope.SweepEncoder;
import weir.monitor.advice.Advice;
import weir.monitor.advice.Advisories;
import weir.monitor.history.History;
import weir.monitor.history.Roller;
import weir.monitor.history.StoredSweeps;
import weir.monitor.live.DrivenDemo;
import weir.monitor.settings.SettingsRegistry;
import weir.store.AccessRole;
import weir.store.AuditTable;
import weir.store.CableTable;
import weir.store.DemandTable;
import weir.store.FaultTable;
import weir.store.IncidentTable;
import weir.store.JobAccountTable;
import weir.store.JobPeriods;
import weir.store.Login;
import weir.store.LoginTable;
import weir.store.Outbox;
import weir.store.RecoveryTable;
import weir.store.ReplayTable;
import weir.store.Resolution;
import weir.store.RolesTable;
import weir.store.Rollups;
import weir.store.SignalTable;
import weir.store.SilenceTable;
import weir.store.SimulationTable;
import weir.store.Store;
import weir.store.StoredIncident;
import weir.store.StoredReplay;
import weir.store.TotalTable;

/**
 * A row of every kind, written and read as Weir does. The saved copies hold these very values, so add to them for a
 * new table, and change none.
 */
final class SampleDatabase {
    private static final FabricId HALL = new FabricId("hall");
    private static final long SLOT = 10 * Nanos.PER_SECOND;
    private static final long START = 1_800_000_000 * Nanos.PER_SECOND;
    private static final int SWEEPS = 13;
    private static final TimeRange ALL = new TimeRange(START, START + (SWEEPS - 1) * SLOT);
    private static final TestFabric TREE = TestFabric.tree(2, 2, 2);
    private static final PortId PORT = TREE.port("leaf0", 2);

    /** A quarter of what a link of 200 Gb/s can send in a slot. */
    private static final long WORDS = 15_625_000_000L;

    private static final Incident INCIDENT = new Incident(
            new Finding("symbolErrors", PORT, Finding.Severity.CRITICAL, "bjørk's cable is bad.", List.of("41")),
            START,
            START + SLOT,
            true);
    private static final StoredIncident.Announcement ALERT = new StoredIncident.Announcement(
            Map.of(
                    "alertname", "symbolErrors",
                    "severity", "critical",
                    "fabric", HALL.value(),
                    "incident", "1",
                    "node", "leaf0",
                    "guid", PORT.guid().toString(),
                    "port", "2",
                    "provenance", "measured"),
            false);
    private static final Silence SILENCE = new Silence(START, START + SLOT, "recabling", null, PORT.guid(), 2, null);
    private static final Roles ROLES = new Roles(List.of(new Roles.Rule("gpu*", "compute", 1.5)));
    private static final StoredReplay REPLAY = new StoredReplay(
            new FabricId("night"),
            "night.trace",
            "demo",
            START,
            2.0,
            StoredReplay.ReplayState.DONE,
            StoredReplay.Played.NOTHING,
            null);
    private static final Login ADA = new Login("ada", AccessRole.ADMIN, Login.Via.TOKEN, null);
    private static final Digest TOKEN = Digest.of(new byte[] {1});

    private static final FabricSettings SETTINGS = new FabricSettings(
            RoutingMode.ADAPTIVE,
            16,
            "^(\\w+)",
            Map.of(new Guid(-2), "gpu7"),
            new CablingPlan(List.of(new PlannedCable(
                    new PlannedEnd("leaf0", null, "3", "rack B4"),
                    new PlannedEnd("", new Guid(9), "1", ""),
                    LinkRate.parse("4xNDR"),
                    Double.NaN))),
            1e-12,
            Duration.ofMinutes(5),
            RegionBounds.DEFAULT);
    private static final FaultSpan FAULT = new FaultSpan(
            new Fault(
                    Fault.Kind.SWITCH_SILENT,
                    new CableEnd(new PortId(PORT.guid(), 0), NodeKind.SWITCH, "leaf0", null, null, null),
                    null,
                    Fault.Figures.NONE,
                    null,
                    START,
                    START + SLOT,
                    Finding.Severity.WARNING),
            START,
            START + SLOT);

    private static final PortPast SIGNAL =
            new PortPast("QX71", 7, START, SignalDays.of(START, Map.of(Gauge.RX_POWER_DBM, -1.5)));

    private static final CableRecord CABLE = CableRecord.blank(
                    new CableEnd(PORT, NodeKind.SWITCH, "leaf0", "1/2", "rack B4", "QX71"),
                    new CableEnd(new PortId(new Guid(9), 1), NodeKind.ADAPTER, "gpu7 mlx5_0", null, null, null))
            .with(new CableEvent(CableEvent.Step.REPAIRED, START, "ada", "cleaned", "OPS-7", null));

    private static final Recoveries RECOVERIES = new Recoveries(Map.of(
            "gpu7",
            List.of(new Recovery(
                    new HostTrouble("GPU7", HostTrouble.Kind.SLOW_HOST, PORT, "leaf0 port 2"),
                    Recovery.Stage.UNPROVEN,
                    START,
                    20,
                    1,
                    ""))));

    /** Schema 11 added them. */
    static void assertCablesAreIn(Store store) {
        assertThat(new SignalTable(store).all(HALL)).containsExactly(Map.entry(PORT, SIGNAL));
        assertThat(new CableTable(store).all().get(HALL)).containsExactly(CABLE);
        assertThat(new RecoveryTable(store).all()).containsEntry(HALL, RECOVERIES);
    }

    private static final JobEntry ENTRY = new JobEntry(
            new Job(
                    "41_4",
                    "train",
                    List.of("gpu7"),
                    "ada",
                    "RUNNING",
                    Nanos.toInstant(START),
                    null,
                    "physics",
                    8,
                    "45"),
            START,
            START + SLOT,
            8,
            new Tally(10, 8, 4, 10, 4, 0, 0, 2, new Loss(0.25, 0.5)),
            List.of(new Charge("degraded", true, PORT, null, "a slow cable", new Loss(0.25, 0.5))));

    /** What schema 10 added. */
    static void assertSettingsAndFaultsAreIn(Store store) {
        assertThat(new SettingsRegistry(store, FabricSettings.NONE).own(HALL)).isEqualTo(SETTINGS);
        assertThat(new FaultTable(store).during(HALL, "rules", START, START + SLOT))
                .containsExactly(FAULT);
    }

    private SampleDatabase() {}

    static void fill(Store store) throws InterruptedException {
        SweepEncoder encoder =
                new SweepEncoder(HALL, new Origin("east", "mad", Provenance.MEASURED), RoutingMode.STATIC);
        IntStream.range(0, SWEEPS).forEach(number -> store.write(encoder.encode(sweep(number))));
        new Roller(store, new StoredSweeps(store), id -> FabricSettings.NONE).catchUp();
        account(store);
        // Leaves a rollup due.
        store.write(encoder.encode(sweep(100)));
        new TotalTable(store)
                .write(List.of(new TotalTable.Row(HALL, new FrameTotal(START, START + SLOT, 50, 8, 1, true, 9, 9))));

        IncidentTable incidents = new IncidentTable(store);
        incidents.write(List.of(
                new IncidentTable.Update(HALL, INCIDENT, new StoredIncident.Site("leaf0", null, Provenance.MEASURED))));
        incidents.announce((incident, silenced) ->
                new IncidentTable.Telling(List.of(new Outbox.Letter("receiver", "{}")), Map.of("receiver", ALERT)));
        incidents.acknowledge(HALL, 1, new StoredIncident.Acknowledgement(START, "mine", "ada"));
        new SilenceTable(store).add(HALL, SILENCE, "ada");

        advise(store);
        new RolesTable(store).put(HALL, ROLES);
        new SettingsRegistry(store, FabricSettings.NONE).change(HALL, none -> SETTINGS);
        new FaultTable(store)
                .write(new FaultTable.Watched(
                        new FaultTable.Watch(HALL, "rules", START), START + SLOT, List.of(FAULT)));
        new CableTable(store).put(HALL, List.of(CABLE));
        new RecoveryTable(store).put(HALL, RECOVERIES);
        new SignalTable(store).write(HALL, Map.of(PORT, SIGNAL));
        new ReplayTable(store).add(REPLAY);

        new DemandTable(store)
                .add(
                        REPLAY.fabric(),
                        new NamedDemand.Builder().add("h1", "h2", 40, "41").build());
        new SimulationTable(store).put(new SimulationTable.Row("1a2b3c4d", "sample", START, "{}", "{}"));
        LoginTable logins = new LoginTable(store);
        logins.addToken(
                new LoginTable.StoredToken("ada", AccessRole.ADMIN, Nanos.toInstant(START), "root", null), TOKEN);
        logins.addSession(
                new Login("ada", AccessRole.ADMIN, Login.Via.TOKEN, Instant.parse("2200-01-01T00:00:00Z")),
                Digest.of(new byte[] {2}));
        AuditTable audit = new AuditTable(store);
        audit.finish(audit.begin(ADA, null, "POST /silences"), 201, null);
    }

    static void assertIsIn(Store store) {
        History history = new History(store, new StoredSweeps(store), id -> FabricSettings.NONE);
        List<Frame> frames = new ArrayList<>();
        history.frames(HALL, ALL, frame -> frames.add(frame.mean()));
        assertThat(frames).hasSize(SWEEPS - 1).allSatisfy(frame -> {
            assertThat(frame.topology().linkCount()).isEqualTo(TREE.topology().linkCount());
            for (int link = 0; link < frame.topology().linkCount(); link++) {
                assertThat(frame.utilization().get(link)).isCloseTo(0.25, within(1e-6));
            }
        });
        Rollups rollups = new Rollups(store);
        for (Resolution resolution : Resolution.values()) {
            List<Integer> blocks = new ArrayList<>();
            rollups.read(
                    rollups.between(HALL, resolution, START, START + SWEEPS * SLOT),
                    null,
                    (rollup, read) -> blocks.add(read.size()));
            assertThat(blocks).isNotEmpty().doesNotContain(0);
        }
        assertThat(new TotalTable(store).points(HALL, START, START + SLOT, 10, OptionalInt.empty()))
                .singleElement()
                .satisfies(point -> assertThat(point.trafficGbps()).isEqualTo(50));

        assertThat(new IncidentTable(store).open()).singleElement().satisfies(stored -> {
            assertThat(stored.incident()).isEqualTo(INCIDENT);
            assertThat(stored.announcementTo("receiver")).isEqualTo(ALERT);
            assertThat(stored.acknowledgements())
                    .containsExactly(new StoredIncident.Acknowledgement(START, "mine", "ada"));
        });
        assertThat(new Outbox(store).waiting("receiver")).isOne();
        assertThat(new SilenceTable(store).all())
                .extracting(SilenceTable.StoredSilence::silence)
                .containsExactly(SILENCE);
        try (Advisories advisories = new Advisories(store, Roles.NONE)) {
            assertThat(advisories.require(HALL, 1).advice().state()).isEqualTo(Advice.State.OFFERED);
            assertThat(advisories.proposal(HALL, 1).advice().changes()).isNotEmpty();
        }
        assertThat(new RolesTable(store).find(HALL).orElseThrow().rules()).isEqualTo(ROLES.rules());
        assertThat(new ReplayTable(store).all()).containsExactly(REPLAY);
        assertThat(new LoginTable(store).find(TOKEN)).contains(ADA);
        assertThat(new LoginTable(store).find(Digest.of(new byte[] {2}))).isPresent();
        assertThat(new AuditTable(store).before(Long.MAX_VALUE, 10)).hasSize(1);
    }

    private static void account(Store store) {
        JobPeriods periods = new JobPeriods(store);
        periods.write(
                periods.due(HALL, START + 1, START + SLOT).get(0),
                new JobPeriods.Booked("rules", List.of(START, START + SLOT), List.of(ENTRY), List.of()),
                Duration.ZERO);
    }

    /** What schema 11 added of jobs. */
    static void assertAccountsAreIn(Store store) {
        assertThat(new JobAccountTable(store).runsOf(HALL, "45"))
                .extracting(JobAccount::job, JobAccount::tally, JobAccount::charges)
                .containsExactly(tuple(ENTRY.job(), ENTRY.tally(), ENTRY.charges()));
    }

    /** On the demo's fabric, which has something to advise. */
    private static void advise(Store store) throws InterruptedException {
        try (Advisories advisories = new Advisories(store, Roles.NONE)) {
            DrivenDemo demo = new DrivenDemo();
            demo.watch(store, advisories::review);
            demo.ask(advisories, 8, Integer.MAX_VALUE);
            while (advisories.require(DrivenDemo.ID, 1).advice().state() == Advice.State.RUNNING) {
                Thread.sleep(20);
            }
        }
    }

    private static Sweep sweep(int number) {
        Slot slot = new Slot(START + number * SLOT, SLOT);
        Topology topology = TREE.topology();
        Readings.Builder readings = new Readings.Builder();
        for (int link = 0; link < topology.linkCount(); link++) {
            int row = readings.add(topology.portId(link), ReadTime.wall(slot.startNanos()));
            readings.set(row, Counter.XMIT_DATA.extended(), (1L << 60) + link + number * WORDS)
                    .set(row, Counter.XMIT_WAIT.extended(), (long) number * link);
        }
        return new Sweep(slot, FabricState.of(topology), readings.build(), List.of());
    }
}
