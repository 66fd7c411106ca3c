package weir.analytics.health;

import static org.assertj.core.api.Assertions.assertThat;
import static weir.analytics.health.Bench.SYMBOLS;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding.Severity;
import weir.analytics.health.CableMark.Work;
import weir.fabric.PortId;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;

/** A technician's work raises no alarm, and hides no bad cable. A sweep is ten seconds. */
class WorkOnCablesTest {
    private final Bench bench = new Bench().sweep(1);
    private final PortId trunk = bench.port("leaf1", 4);

    private Bench errors(int sweeps) {
        for (int sweep = 0; sweep < sweeps; sweep++) {
            bench.add(trunk, SYMBOLS, 30).sweep(1);
        }
        return bench;
    }

    private Bench reseatBothEnds() {
        for (int end = 0; end < 2; end++) {
            bench.flap(trunk).unplug(List.of(trunk)).sweep(3);
            bench.add(trunk, SYMBOLS, 500).unplug(List.of()).sweep(6);
        }
        return bench;
    }

    private static List<String> alarms(List<Fault> faults) {
        return Bench.brief(faults.stream()
                .filter(fault -> fault.severity() != Severity.INFO)
                .toList());
    }

    private String action() {
        return FaultText.of(bench.watch.current().get(0)).action();
    }

    @Test
    void reseatingAsAdvisedEndsTheFaultAndRaisesNoOther() {
        errors(12);
        assertThat(action()).contains("reseat both ends");

        assertThat(reseatBothEnds().sweep(8).current()).isEmpty();
        assertThat(alarms(bench.sweep(100).watch.overall())).containsExactly("symbolErrors leaf1/4");
    }

    @Test
    void theSameDownsOfASoundCableAreFlapping() {
        assertThat(alarms(reseatBothEnds().watch.current())).containsExactly("flapping spine0/2");
    }

    @Test
    void aReseatThatDoesNotHelpLeavesTheFaultAndItsAdvice() {
        errors(12);
        reseatBothEnds();

        assertThat(errors(20).current()).containsExactly("symbolErrors leaf1/4");
        assertThat(action()).contains("replace the cable");
    }

    @Test
    void aCableThatGoesOnFlappingIsFoundAtItsFifthDown() {
        errors(12);
        reseatBothEnds();
        assertThat(alarms(reseatBothEnds().watch.overall())).containsExactly("symbolErrors leaf1/4");

        assertThat(alarms(bench.flap(trunk).sweep(1).watch.current())).contains("flapping spine0/2");
    }

    @Test
    void errorsThatStopByThemselvesNoLongerAskForAReplacement() {
        errors(12).sweep(11);
        assertThat(action()).contains("replace");

        bench.sweep(1);
        assertThat(action()).startsWith("The errors have stopped");

        errors(1).sweep(20);
        assertThat(action()).as("it has paused that long before").contains("replace");
    }

    @Test
    void errorsThatAreNotReadOrCannotRiseHaveNotStopped() {
        errors(12).readsErrors = false;
        bench.sweep(30);
        assertThat(action()).contains("replace");

        bench.readsErrors = true;
        bench.add(trunk, SYMBOLS, 65_535 - 12 * 30).sweep(50);
        assertThat(action()).contains("replace");
    }

    @Test
    void aTicketedCableMayBeReseated() {
        bench.mark(trunk, Work.EXPECTED).sweep(500);

        assertThat(alarms(reseatBothEnds().sweep(10).watch.overall())).isEmpty();
    }

    @Test
    void aCableThatStaysOutOfItsPortIsMissedAfterAll() {
        errors(12).unplug(List.of(trunk)).sweep(90);
        assertThat(alarms(bench.watch.current())).isEmpty();

        assertThat(alarms(bench.sweep(1).watch.current())).containsExactly("vanished spine0/2");
    }

    @Test
    void outOfServiceItsFlappingIsShownButAlarmsNobody() {
        bench.mark(trunk, Work.OUT_OF_SERVICE).sweep(1);
        for (int visit = 0; visit < 4; visit++) {
            reseatBothEnds();
        }
        assertThat(bench.current()).containsExactly("flapping spine0/2");

        assertThat(bench.mark(trunk, Work.NONE).sweep(1).current()).isEmpty();
        assertThat(alarms(bench.watch.overall())).isEmpty();
    }

    @Test
    void aRepairMarkedAfterwardsForgivesWhatCameBeforeButNotWhatFollows() {
        reseatBothEnds();
        assertThat(errors(6).current()).containsExactly("flapping spine0/2", "symbolErrors leaf1/4");

        assertThat(bench.mark(trunk, Work.DONE).sweep(1).current()).isEmpty();
        assertThat(bench.flap(trunk).sweep(2).flap(trunk).sweep(20).current()).isEmpty();

        assertThat(bench.flap(trunk).sweep(9).flap(trunk).sweep(9).current()).containsExactly("flapping spine0/2");
        assertThat(errors(4).current()).contains("symbolErrors leaf1/4");
    }

    @Test
    void aGaugeFromBeforeTheRepairCountsOnlyOnceItRises() {
        bench.diagnostics = gauge(3e-13);
        assertThat(bench.sweep(1).current()).hasSize(1);
        assertThat(bench.mark(trunk, Work.DONE).sweep(20).current()).isEmpty();

        bench.diagnostics = gauge(4e-13);
        assertThat(bench.sweep(1).current()).hasSize(1);
    }

    private Diagnostics gauge(double rate) {
        return new Diagnostics(Map.of(trunk, new PortDiagnostics(Map.of(Gauge.SYMBOL_BER, rate), null, null, null)));
    }
}
