package weir.monitor.live;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static weir.analytics.cables.CableEvent.Step.CHECK_FAILED;
import static weir.analytics.cables.CableEvent.Step.CLEARED;
import static weir.analytics.cables.CableEvent.Step.OUT_OF_SERVICE;
import static weir.analytics.cables.CableEvent.Step.REPAIRED;
import static weir.analytics.cables.CableEvent.Step.REPLACED;
import static weir.analytics.cables.CableEvent.Step.SUSPECT;
import static weir.analytics.cables.CableEvent.Step.VERIFIED;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import weir.analytics.cables.CableBook;
import weir.analytics.cables.CableEntry;
import weir.analytics.cables.CableEvent;
import weir.analytics.cables.CableNames;
import weir.analytics.cables.CableRecord;
import weir.analytics.cables.CableState;
import weir.analytics.cables.RepairCheck;
import weir.analytics.cables.RepairCheck.Phase;
import weir.analytics.frame.Framer;
import weir.analytics.health.Fault;
import weir.analytics.health.HealthWatch;
import weir.analytics.report.FabricSettings;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.ReadTime;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.monitor.query.CableQuery;
import weir.monitor.query.CableQuery.CableFilter;
import weir.simulator.demo.DemoSource;
import weir.simulator.flow.CableFault;
import weir.simulator.flow.Workload;
import weir.simulator.networks.Cabling;
import weir.store.Store;
import weir.store.TestDatabase;

/** From the first error to the return. A sweep is ten seconds, and a link of 400 Gb/s needs 750 s under load. */
class CableLifeTest {
    private static final PortId PORT = Cabling.port(ModelledSite.TREE, "leaf-01", "gpu-001 mlx5_0");
    private static final FabricSettings SETTINGS = FabricSettings.NONE;

    private final ModelledSite site = new ModelledSite("hall", 1);
    private final CableBook book = new CableBook(List.of(), record -> {});
    private final HealthWatch health = new HealthWatch(SETTINGS.health(), List.of(), book::marks);
    private final Framer framer = SETTINGS.framer();
    private Diagnostics diagnostics = Diagnostics.NONE;
    private Sweep last;

    private void take(Sweep sweep) {
        last = sweep;
        health.accept(sweep);
        book.accept(sweep, framer.next(sweep).orElse(null), health.current(), SETTINGS);
    }

    private CableRecord sweep(int times) {
        for (int i = 0; i < times; i++) {
            site.sweep();
            Sweep read = site.sweeps.get(site.sweeps.size() - 1);
            take(new Sweep(read.slot(), read.state().with(diagnostics), read.readings(), List.of()));
        }
        return names().find(PORT.toString()).orElseThrow();
    }

    private CableNames names() {
        return new CableNames(last.state(), SETTINGS.health(), book.all());
    }

    private static CableEvent mark(CableEvent.Step step, Instant time) {
        return new CableEvent(step, Nanos.of(time), "ada", "", null, null);
    }

    private void load() {
        List<String> hosts = ModelledSite.hosts(1, 2);
        site.start("1", Workload.ring("1", hosts), hosts);
    }

    private void failAndRepair() {
        site.model.fail(PORT, CableFault.symbolErrors(5));
        CableRecord suspect = sweep(4);
        site.model.fail(PORT, CableFault.NONE);
        book.add(suspect, mark(REPAIRED, site.now()));
    }

    private static List<CableEvent.Step> steps(CableRecord record) {
        return record.history().stream().map(CableEvent::step).toList();
    }

    private static RepairCheck check(CableRecord record) {
        return Objects.requireNonNull(record.check());
    }

    @Test
    void aCheckSurvivesRestartsAndThePastKeepsItsAnswers() {
        try (Store store = Store.open(TestDatabase.PLAIN.create());
                InProcessWeir weir = new InProcessWeir(store, SETTINGS)) {
            load();
            site.model.fail(PORT, new CableFault(5, 0));
            receive(weir, 3);
            site.model.fail(PORT, new CableFault(0, 0.2));
            receive(weir, 3);
            Instant broken = site.now();
            List<Fault> faults = weir.queries.about(site.id).report().faults();
            assertThat(faults).extracting(Fault::kind).contains(Fault.Kind.FLAPPING, Fault.Kind.SYMBOL_ERRORS);

            site.model.fail(PORT, CableFault.NONE);
            CableRecord cable = weir.cables.at(site.id, PORT).orElseThrow();
            weir.cables.mark(site.id, cable, mark(OUT_OF_SERVICE, broken.plusSeconds(1)));
            weir.cables.mark(site.id, cable, mark(REPAIRED, broken.plusSeconds(2)));
            weir.restart();
            receive(weir, 40);
            CableRecord halfway = weir.cables.at(site.id, PORT).orElseThrow();
            assertThat(check(halfway).provenSeconds()).isEqualTo(270);
            assertThat(halfway.outOfService()).isTrue();

            weir.restart();
            assertThat(weir.cables.of(site.id)).containsExactly(halfway);
            assertThat(weir.queries.about(site.id).report().faults()).isEmpty();
            receive(weir, 49);

            CableQuery now = new CableQuery(weir.queries, weir.cables, site.id, null, null);
            CableEntry verified = now.entry(now.named("gpu-001"));
            assertThat(steps(verified.record())).containsExactly(SUSPECT, OUT_OF_SERVICE, REPAIRED, VERIFIED);
            assertThat(verified.record().outOfService()).isFalse();
            assertThat(verified.action()).contains("may return", "its host");
            assertThat(new CableQuery(weir.queries, weir.cables, site.id, null, broken).list(CableFilter.OPEN, null))
                    .singleElement()
                    .satisfies(then -> {
                        assertThat(then.state()).isEqualTo(CableState.SUSPECT);
                        assertThat(then.faults()).hasSameSizeAs(faults);
                    });
            assertThat(new CableQuery(weir.queries, weir.cables, site.id, broken, null).list(CableFilter.OPEN, null))
                    .singleElement()
                    .satisfies(since -> assertThat(since.action()).doesNotContain("replace"));
        }
    }

    private void receive(InProcessWeir weir, int sweeps) {
        for (int i = 0; i < sweeps; i++) {
            weir.receive(site.sweep());
        }
    }

    @Test
    void idleUnreadAndUnsweptTimeProveNothing() {
        failAndRepair();
        assertThat(check(sweep(100)).phase()).isEqualTo(Phase.IDLE);

        load();
        site.pause(100);
        sweep(1);
        site.silent.add(PORT.guid());
        RepairCheck unread = check(sweep(100));
        assertThat(unread.phase()).isEqualTo(Phase.UNREAD);
        assertThat(unread.progress()).isZero();
    }

    @Test
    void aLinkThatIsDownWaitsAndThenGetsItsTimeToSettle() {
        load();
        failAndRepair();
        site.cables = ModelledSite.TREE.without(List.of(PORT));
        assertThat(check(sweep(30)).phase()).isEqualTo(Phase.LINK_DOWN);

        site.cables = ModelledSite.TREE;
        site.model.fail(PORT, new CableFault(50, 0.1));
        sweep(4);
        site.model.fail(PORT, CableFault.NONE);
        assertThat(sweep(90).state()).isEqualTo(CableState.VERIFIED);
    }

    @Test
    void strayErrorsLengthenTheCheckAndMoreFailIt() {
        load();
        failAndRepair();
        assertThat(check(sweep(20)).neededSeconds()).isEqualTo(750);

        site.model.fail(PORT, CableFault.symbolErrors(0.2));
        RepairCheck longer = check(sweep(1));
        assertThat(longer.errors()).isEqualTo(2);
        assertThat(longer.neededSeconds()).isCloseTo(1575, within(0.1));

        CableRecord failed = sweep(10);
        assertThat(steps(failed)).startsWith(SUSPECT, REPAIRED, CHECK_FAILED);
        assertThat(failed.state()).isEqualTo(CableState.CHECK_FAILED);
        assertThat(failed.failures()).isEqualTo(2);
    }

    @Test
    void aDownThatARestartOfTheHostMayExplainStartsTheCheckOver() {
        load();
        failAndRepair();
        sweep(20);
        site.silent.add(sweep(1).peer().port().guid());
        site.model.fail(PORT, new CableFault(0, 0.1));
        assertThat(check(sweep(1)).progress()).isZero();

        site.silent.clear();
        site.model.fail(PORT, CableFault.NONE);
        assertThat(check(sweep(20)).phase()).isEqualTo(Phase.COUNTING);
    }

    @Test
    void anyOtherDownFailsIt() {
        load();
        failAndRepair();
        sweep(20);
        site.model.fail(PORT, new CableFault(0, 0.1));
        CableRecord failed = sweep(1);
        assertThat(failed.state()).isEqualTo(CableState.CHECK_FAILED);
        assertThat(CableEntry.of(List.of(), failed).cause()).isEqualTo("It went down again during the check.");
    }

    @Test
    void aStuckCounterProvesNothing() {
        load();
        site.model.fail(PORT, CableFault.symbolErrors(5000));
        sweep(3);
        failAndRepair();

        RepairCheck stuck = check(sweep(100));
        assertThat(stuck.phase()).isEqualTo(Phase.COUNTER_STUCK);
        assertThat(stuck.progress()).isZero();
    }

    @Test
    void aRelapseWithinTheHourIsTheSameTroubleAndALaterOneMakesARepeatOffender() {
        assertThat(steps(burstThenQuiet(80))).containsExactly(SUSPECT, CLEARED);
        assertThat(burstThenQuiet(80).failures()).isOne();

        site.pause(360);
        assertThat(burstThenQuiet(1).isRepeatOffender()).isTrue();
    }

    @Test
    void aCableThatIsTakenOutKeepsItsRemedyAfterItsFaultHasGone() {
        book.add(burstThenQuiet(1), mark(OUT_OF_SERVICE, site.now()));
        CableRecord out = sweep(80);

        assertThat(health.current()).isEmpty();
        assertThat(CableEntry.of(List.of(), out).action()).contains("reseat both ends", "Mark it repaired");
    }

    private CableRecord burstThenQuiet(int sweeps) {
        sweep(1);
        site.model.fail(PORT, CableFault.symbolErrors(500));
        sweep(2);
        site.model.fail(PORT, CableFault.NONE);
        return sweep(sweeps);
    }

    @Test
    void aNewSerialNumberIsOneReplacementAndNamesTheCable() {
        PortId far = sweep(1).peer().port();
        for (String serial : List.of("QX71", "QX72")) {
            PortDiagnostics module = new PortDiagnostics(Map.of(), null, null, serial);
            diagnostics = new Diagnostics(Map.of(PORT, module, far, module));
            sweep(1);
            diagnostics = Diagnostics.NONE;
            sweep(1);
        }

        CableRecord replaced = names().find("qx72").orElseThrow();
        assertThat(steps(replaced)).containsExactly(REPLACED);
        assertThat(replaced.history().get(0).text()).isEqualTo("Serial QX72 is in place of QX71.");
        assertThat(names().find("QX71")).isEmpty();
    }

    @Test
    void eitherEndNamesACableEvenAfterItHasGone() {
        failAndRepair();
        CableRecord cable = sweep(1);
        List<String> ways = List.of("leaf-01/1", " Leaf-01 port 1", "gpu-001", "gpu-001 mlx5_0", "gpu-001 mlx5_0/1");
        assertThat(ways).allSatisfy(name -> assertThat(names().find(name)).contains(cable));
        assertThatThrownBy(() -> names().find("leaf-01")).hasMessageContaining("leaf-01/1, leaf-01/2");
        assertThat(List.of("gpu-001 mlx5_7", "leaf-01/", "leaf-1/1", "/"))
                .allSatisfy(name -> assertThat(names().find(name)).isEmpty());

        site.kill(cable.peer().port().guid());
        CableRecord gone = sweep(1);
        assertThat(names().find("gpu-001 mlx5_0")).contains(gone);
        assertThat(names().find("leaf-01/1")).contains(gone);
    }

    @Test
    void theDemosFailingCableFlapsUntilItIsMendedAndIsThenVerified() {
        DemoSource demo = new DemoSource(1);
        long second = 0;
        for (; health.current().stream().noneMatch(fault -> fault.kind() == Fault.Kind.FLAPPING); second += 10) {
            assertThat(second).isLessThan(600);
            take(read(demo, second));
        }
        CableRecord failing = book.at(health.current().get(0).port()).orElseThrow();
        book.add(failing, mark(REPAIRED, Nanos.toInstant(last.slot().startNanos())));
        demo.technician().orElseThrow().mend(failing.end().port());

        for (long end = second + 1500; second < end && book.latest(failing).check() != null; second += 10) {
            take(read(demo, second));
        }
        assertThat(steps(book.latest(failing)))
                .endsWith(SUSPECT, REPAIRED, VERIFIED)
                .doesNotContain(CLEARED);
    }

    private static Sweep read(DemoSource demo, long second) {
        long nanos = (1_700_000_000 + second) * Nanos.PER_SECOND;
        return demo.sweep(new Slot(nanos, 10 * Nanos.PER_SECOND), () -> ReadTime.wall(nanos));
    }
}
