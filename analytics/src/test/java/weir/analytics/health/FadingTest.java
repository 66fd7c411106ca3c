package weir.analytics.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.fabric.PortId;
import weir.fabric.TestFabric;
import weir.fabric.diagnostics.Diagnostics;
import weir.fabric.diagnostics.DiagnosticsBuilder;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.diagnostics.PortDiagnostics;

class FadingTest {

    private static final long DAY = Duration.ofDays(1).toNanos();

    private final Bench bench = new Bench(TestFabric.tree(4, 6, 6), HealthSettings.DEFAULT);
    private final PortId port = bench.port("leaf1", 8);
    private final Map<PortId, Consumer<DiagnosticsBuilder>> troubles = new HashMap<>();
    private final Random noise = new Random(1);
    private double warmth;

    /** Every port is healthy, and differs from the others and from day to day, until its trouble is applied. */
    private List<String> read() {
        Map<PortId, PortDiagnostics> byPort = new HashMap<>();
        for (int link = 0; link < bench.whole.linkCount(); link++) {
            PortId id = bench.whole.portId(link);
            SplittableRandom own = new SplittableRandom(link);
            DiagnosticsBuilder reading = new DiagnosticsBuilder()
                    .module("Glass", "G-400", "S" + link)
                    .lanes(Gauge.RX_POWER_DBM, own.nextDouble(-1, 2) + noise.nextGaussian() / 10, 2)
                    .lanes(Gauge.TX_POWER_DBM, own.nextDouble(1, 2))
                    .gauge(Gauge.RAW_BER, Math.pow(10, own.nextDouble(-12, -8) + noise.nextGaussian() / 4))
                    .gauge(Gauge.EFFECTIVE_BER, own.nextBoolean() ? 0 : 1e-16)
                    .gauge(Gauge.TEMPERATURE_CELSIUS, own.nextInt(45, 55) + warmth)
                    .fecHistogram(histogram(own.nextInt(2, 5), 16))
                    .alarms(Gauge.RX_POWER_DBM, -8, 5)
                    .alarms(Gauge.TEMPERATURE_CELSIUS, -5, 80);
            troubles.getOrDefault(id, none -> {}).accept(reading);
            byPort.put(id, reading.build(bench.wallNanos).orElseThrow());
        }
        bench.diagnostics = new Diagnostics(byPort);
        return bench.sweep(1).current();
    }

    private List<String> days(int count) {
        for (int day = 0; day < count; day++) {
            bench.wallNanos += DAY;
            read();
        }
        return bench.current();
    }

    private static double[] histogram(int tail, int bins) {
        return IntStream.range(0, bins)
                .mapToDouble(bin -> bin <= tail ? 1000 : 0)
                .toArray();
    }

    private void receives(double dbm) {
        troubles.put(port, reading -> reading.lanes(Gauge.RX_POWER_DBM, dbm, 2));
    }

    private String sentence() {
        return FaultText.of(bench.watch.current().get(0)).sentence();
    }

    @Test
    void aHealthyFabricHasNoWarningInSixWeeksThoughItsRoomWarmsUp() {
        days(20);
        warmth = 14;
        days(22);

        assertThat(bench.overall()).isEmpty();
    }

    @Test
    void oneDumpNamesTheCableThatStandsOutOnceWithBothEndsEvidence() {
        troubles.put(port, reading -> reading.lanes(Gauge.RX_POWER_DBM, -7.5, 2));
        troubles.put(bench.peer(port), reading -> reading.fecHistogram(histogram(13, 16)));

        assertThat(read()).singleElement().asString().startsWith("fading");
        assertThat(bench.watch.current().get(0).severity()).isEqualTo(Finding.Severity.WARNING);
        assertThat(sentence())
                .containsPattern("At leaf1, received power is -7.5 dBm \\(the median of 84 like it is 0.\\d dBm;"
                        + " the module's alarm is at -8.0 dBm\\)")
                .contains("At spine1, the FEC histogram reaches bin 13 (", "the limit is bin 12", "clean and reseat");
    }

    @Test
    void eachLimitCountsWithoutSiblingsButTheShortCodeMayFillItsBins() {
        Function<Consumer<DiagnosticsBuilder>, List<String>> alone = trouble -> {
            DiagnosticsBuilder reading = new DiagnosticsBuilder()
                    .gauge(Gauge.SYMBOL_BER, 0)
                    .alarms(Gauge.RX_POWER_DBM, -8, 5)
                    .alarms(Gauge.BIAS_MILLIAMPS, 3, 13)
                    .alarms(Gauge.TEMPERATURE_CELSIUS, -5, 80);
            trouble.accept(reading);
            Bench fresh = new Bench();
            fresh.diagnostics = new Diagnostics(
                    Map.of(fresh.port("leaf0", 4), reading.build(0).orElseThrow()));
            return fresh.sweep(1).current();
        };

        assertThat(List.<Consumer<DiagnosticsBuilder>>of(
                        reading -> reading.gauge(Gauge.RAW_BER, 1e-5),
                        reading -> reading.gauge(Gauge.EFFECTIVE_BER, 2e-11),
                        reading -> reading.gauge(Gauge.TEMPERATURE_CELSIUS, 75),
                        reading -> reading.lanes(Gauge.RX_POWER_DBM, 1, -7),
                        reading -> reading.lanes(Gauge.RX_POWER_DBM, 1, 5.5),
                        reading -> reading.lanes(Gauge.BIAS_MILLIAMPS, 7, 14),
                        reading -> reading.fecHistogram(histogram(12, 16))))
                .allSatisfy(trouble -> assertThat(alone.apply(trouble)).containsExactly("fading leaf0/4"));
        assertThat(List.<Consumer<DiagnosticsBuilder>>of(
                        reading -> reading.gauge(Gauge.RAW_BER, 3e-6),
                        reading -> reading.gauge(Gauge.TEMPERATURE_CELSIUS, 74),
                        reading -> reading.lanes(Gauge.RX_POWER_DBM, -6.9, -40),
                        reading -> reading.fecHistogram(histogram(7, 8))))
                .allSatisfy(trouble -> assertThat(alone.apply(trouble)).isEmpty());
    }

    @Test
    void aSwitchFullOfLongFibresIsAClassAndNoFault() {
        bench.ports(port.guid()).forEach(own -> troubles.put(own, reading -> reading.lanes(Gauge.RX_POWER_DBM, -6.8)));

        assertThat(read()).isEmpty();
    }

    @Test
    void readingsInCoarseStepsAreNotTakenForCloseAgreement() {
        for (int link = 0; link < bench.whole.linkCount(); link++) {
            double dbm = link % 3 == 0 ? 0 : 2;
            troubles.put(bench.whole.portId(link), reading -> reading.lanes(Gauge.RX_POWER_DBM, dbm));
        }
        receives(-2);

        assertThat(read()).isEmpty();
    }

    @Test
    void aSlowLossIsSeenAgainstItsOwnPastAndItsWarningDoesNotFlicker() {
        receives(2);
        days(6);
        receives(-0.4);
        assertThat(days(1)).isEmpty();

        receives(-0.6);
        assertThat(days(1)).containsExactly("fading leaf1/8");
        assertThat(sentence()).contains("received power is -0.6 dBm (it was 2.0 dBm 3 days ago).");
        receives(-0.2);
        assertThat(days(1)).hasSize(1);
        receives(0.2);
        assertThat(days(1)).isEmpty();
    }

    @Test
    void aRisingErrorRateCountsOnlyOnceItMatters() {
        troubles.put(port, reading -> reading.gauge(Gauge.RAW_BER, 1e-12));
        days(4);
        troubles.put(port, reading -> reading.gauge(Gauge.RAW_BER, 2e-9));
        assertThat(days(1)).isEmpty();

        troubles.put(port, reading -> reading.gauge(Gauge.RAW_BER, 2e-8));
        assertThat(days(1)).hasSize(1);
        assertThat(sentence()).contains("the raw bit error rate is 2.0e-08 (it was 1.0e-12");
    }

    @Test
    void aNewModuleAtTheFarEndBeginsANewPast() {
        receives(2);
        days(5);
        receives(-1);
        assertThat(days(1)).hasSize(1);

        troubles.put(bench.peer(port), reading -> reading.module("Glass", "G-400", "NEW"));
        assertThat(days(1)).isEmpty();
        assertThat(days(5)).isEmpty();
    }

    @Test
    void aCollectorsRestartEndsNoWarningButALastingLackOfReadingsDoes() {
        receives(-7.5);
        read();
        bench.diagnostics = Diagnostics.NONE;

        assertThat(bench.sweep(30).current()).hasSize(1);
        assertThat(bench.sweep(31).current()).isEmpty();
    }
}
