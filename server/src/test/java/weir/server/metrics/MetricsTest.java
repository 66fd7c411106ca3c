package weir.server.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.congestion.Confidence;
import weir.analytics.congestion.Root;
import weir.analytics.congestion.RootKind;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Marks;
import weir.analytics.frame.Shares;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultDetail;
import weir.analytics.report.Diagnosis;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.Report;
import weir.analytics.verdicts.Stretch;
import weir.analytics.verdicts.Verdict;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.jobs.Job;
import weir.fabric.management.Management;
import weir.fabric.management.SubnetManager;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.NodeKind;
import weir.ingest.StoreWriter;
import weir.monitor.FabricStatus;

class MetricsTest {
    private static final long SECOND = Nanos.PER_SECOND;
    private static final String ODD_NAME = "a\"} 1\nb\\é";
    private static final TestFabric FABRIC = TestFabric.tree(2, 8, 8).addHost(ODD_NAME, "leaf0");

    private static final List<Verdict> VERDICTS = List.of(
            verdict("7", Verdict.Cause.FABRIC, new Stretch(2, 0.5, 0, 16, 16, 30)),
            verdict("8", Verdict.Cause.TOO_LITTLE_DATA, Stretch.UNKNOWN));

    private static Verdict verdict(String id, Verdict.Cause cause, Stretch stretch) {
        return new Verdict(new Job(id, "train", List.of("host0")), cause, 0, stretch, List.of(), List.of(), List.of());
    }

    @Test
    void aJobHasItsStretchWhileThatIsKnownAndFresh() throws IOException {
        String job = "{fabric=\"north\",job_id=\"7\",job_name=\"train\",simulated=\"false\"}";
        assertThat(scrape(12))
                .contains(
                        "weir_jobs{fabric=\"north\",simulated=\"false\",verdict=\"tooLittleData\"} 1.0",
                        "weir_most_lost_gpus{fabric=\"north\",simulated=\"false\"} 4.0")
                .filteredOn(line -> line.startsWith("weir_job_"))
                .containsExactlyInAnyOrder(
                        "weir_job_stretch_ratio" + job + " 2.0", "weir_job_most_lost_gpus" + job + " 4.0");
        assertThat(scrape(600)).noneMatch(line -> line.contains("weir_job"));
    }

    @Test
    void ratesAreBoundedAndWhatIsUnknownIsAbsent() throws IOException {
        List<String> lines = scrape(12);

        assertThat(lines)
                .contains(
                        "weir_sweep_age_seconds{fabric=\"north\",simulated=\"false\"} 2.0",
                        "weir_tier_utilization_ratio{direction=\"up\",fabric=\"north\",simulated=\"false\",tier=\"1\"} 0.5",
                        "weir_writer_written_messages_total 7.0");
        assertThat(lines)
                .filteredOn(line -> line.startsWith("weir_link_sent_bytes_per_second"))
                .hasSize(Metrics.HOT_LINKS)
                .allMatch(line -> line.endsWith(" 1.25E10"));
        assertThat(lines).noneMatch(line -> line.contains("stall") || line.contains("lag") || line.contains("NaN"));
    }

    @Test
    void marksHaveSeriesOnlyWhereTheyAreCounted() throws IOException {
        assertThat(scrape(12)).noneMatch(line -> line.contains("marked"));
        List<String> lines = scrape(12, new Marks(all(FABRIC.topology().linkCount(), 0.25), Shares.NONE, Shares.NONE));

        assertThat(lines)
                .contains(
                        "weir_tier_marked_ratio{direction=\"up\",fabric=\"north\",simulated=\"false\",tier=\"1\"} 0.25");
        assertThat(lines)
                .filteredOn(line -> line.startsWith("weir_link_marked_ratio"))
                .hasSize(Metrics.HOT_LINKS)
                .allMatch(line -> line.endsWith(" 0.25"));
    }

    @Test
    void aSilentFabricKeepsItsFindingsButNotItsRates() throws IOException {
        assertThat(scrape(600))
                .noneMatch(line -> line.contains("utilization"))
                .contains(
                        "weir_findings{fabric=\"north\",kind=\"flapping\",severity=\"warning\",simulated=\"false\"} 2.0");
    }

    @Test
    void aNameStaysInsideItsLabel() throws IOException {
        assertThat(scrape(12))
                .filteredOn(line -> line.startsWith("weir_finding{"))
                .hasSize(2)
                .contains(
                        "weir_finding{fabric=\"north\",guid=\"" + FABRIC.guid(ODD_NAME)
                                + "\",kind=\"flapping\",name=\"a\\\"} 1\\nb\\\\é\",port=\"1\",severity=\"warning\",simulated=\"false\"} 1.0");
    }

    @Test
    void lostBandwidthIsSplitByCauseAndRootWhileItIsKnownAndFresh() throws IOException {
        assertThat(scrape(12, Marks.NONE, List.of(root(0, 80), root(1, 40)), List.of()))
                .contains(
                        "weir_lost_bytes_per_second{fabric=\"north\",simulated=\"false\"} 1.5E10",
                        "weir_sent_bytes_per_second{fabric=\"north\",simulated=\"false\"} 8.125E11",
                        "weir_cause_lost_bytes_per_second{fabric=\"north\",kind=\"slowLink\",simulated=\"false\"} 1.5E10",
                        "weir_cause_lost_bytes_per_second{fabric=\"north\",kind=\"slowHost\",simulated=\"false\"} 0.0")
                .filteredOn(line -> line.startsWith("weir_root_lost"))
                .map(MetricsTest::value)
                .containsExactlyInAnyOrder(1e10, 5e9);
        assertThat(scrape(12)).noneMatch(line -> line.contains("lost_bytes"));
        assertThat(scrape(600, Marks.NONE, List.of(root(0, 80)), List.of(errors(1))))
                .noneMatch(line -> line.contains("lost_bytes") || line.contains("weir_cable"));
    }

    @Test
    void tenThousandBadCablesAreCountedAndTheWorstOfEachKindNamed() throws IOException {
        List<Fault> faults = Stream.concat(
                        IntStream.rangeClosed(1, 10_000).mapToObj(MetricsTest::errors), Stream.of(degraded()))
                .toList();
        List<String> lines = scrape(12, Marks.NONE, List.of(), faults);

        assertThat(lines)
                .contains(
                        "weir_findings{fabric=\"north\",kind=\"symbolErrors\",severity=\"critical\",simulated=\"false\"} 10000.0")
                .filteredOn(line -> line.startsWith("weir_finding{"))
                .hasSize(TroubleMetrics.WORST_OF_A_KIND + 3);
        assertThat(lines)
                .filteredOn(line -> line.startsWith("weir_cable_errors_per_second"))
                .map(MetricsTest::value)
                .hasSize(TroubleMetrics.WORST_OF_A_KIND)
                .allMatch(rate -> rate > 9_900);
        assertThat(lines)
                .filteredOn(line -> line.startsWith("weir_cable_missing"))
                .singleElement()
                .asString()
                .contains("kind=\"degraded\"", "peer_name=\"far\",peer_port=\"9\"")
                .endsWith(" 1.25E10");
    }

    @Test
    void noMasterIsZeroButAnUnknownOneHasNoSeries() throws IOException {
        String fabric = "{fabric=\"north\",simulated=\"false\"} ";
        assertThat(scrape(12))
                .contains("weir_subnet_masters" + fabric + "1.0", "weir_subnet_standbys" + fabric + "0.0");
        assertThat(scrape(12, Marks.NONE, List.of(), List.of(), managedBy(SubnetManager.Role.STANDBY)))
                .filteredOn(line -> line.startsWith("weir_subnet"))
                .containsExactly("weir_subnet_masters" + fabric + "0.0", "weir_subnet_standbys" + fabric + "1.0");
        assertThat(scrape(12, Marks.NONE, List.of(), List.of(), Management.UNKNOWN))
                .noneMatch(line -> line.contains("weir_subnet"));
        assertThat(scrape(600)).noneMatch(line -> line.contains("weir_subnet"));
    }

    /** Those on Weir's own stages need a running Weir, and are left to PackageIT. */
    @Test
    void everySeriesThatTheDashboardAndTheRulesNameIsServed() throws IOException {
        String queries = Files.readString(Path.of("../deploy/grafana/weir.json"))
                + Files.readString(Path.of("../deploy/prometheus/rules.yaml"));
        Marks marks = new Marks(all(FABRIC.topology().linkCount(), 0.25), Shares.NONE, Shares.NONE);
        List<String> served = scrape(12, marks, List.of(root(0, 80)), List.of(errors(1), degraded())).stream()
                .map(line -> line.replaceFirst("[{ ].*", ""))
                .toList();

        assertThat(Pattern.compile("\\bweir_(?!pipeline_|\\w+_stall_)\\w+")
                        .matcher(queries)
                        .results()
                        .map(MatchResult::group))
                .contains("weir_tier_marked_ratio", "weir_cable_bit_error_ratio")
                .isSubsetOf(served);
    }

    private static double value(String line) {
        return Double.parseDouble(line.substring(line.lastIndexOf(' ')));
    }

    private static Root root(int link, double lostGbps) {
        return new Root(
                List.of(link),
                RootKind.SLOW_LINK,
                Confidence.HIGH,
                1,
                lostGbps,
                List.of(),
                List.of(),
                List.of(),
                Map.of());
    }

    /** A cable of its own, with so many errors a second. */
    private static Fault errors(int rate) {
        return fault(
                Fault.Kind.SYMBOL_ERRORS,
                rate,
                new Fault.Figures(60.0 * rate, 60, rate * 5e-12, Double.NaN, Double.NaN),
                new FaultDetail.ErrorLimit(rate * 5e-12, 1e-12));
    }

    private static Fault degraded() {
        return fault(
                Fault.Kind.DEGRADED,
                1,
                new Fault.Figures(Double.NaN, Double.NaN, Double.NaN, 100, 200),
                new FaultDetail.Rates("2xHDR", "4xHDR", FaultDetail.Baseline.PEERS));
    }

    private static Fault fault(Fault.Kind kind, int node, Fault.Figures figures, FaultDetail detail) {
        return new Fault(
                kind,
                new CableEnd(new PortId(new Guid(node), 2), NodeKind.SWITCH, "near", null, null, null),
                new CableEnd(new PortId(new Guid(-node), 9), NodeKind.SWITCH, "far", null, null, null),
                figures,
                detail,
                0,
                0,
                Finding.Severity.CRITICAL);
    }

    /** Every link is half full and has no wait counter. One finding is at a node that has left the topology. */
    private static List<String> scrape(int second) throws IOException {
        return scrape(second, Marks.NONE);
    }

    private static List<String> scrape(int second, Marks marks) throws IOException {
        return scrape(second, marks, List.of(), List.of());
    }

    private static List<String> scrape(int second, Marks marks, List<Root> roots, List<Fault> faults)
            throws IOException {
        return scrape(second, marks, roots, faults, managedBy(SubnetManager.Role.MASTER));
    }

    private static Management managedBy(SubnetManager.Role role) {
        return Management.of(List.of(new SubnetManager(new Guid(77), null, role, 1, 1L)), true);
    }

    private static List<String> scrape(
            int second, Marks marks, List<Root> roots, List<Fault> faults, Management management) throws IOException {
        FabricState state = FabricState.of(FABRIC.topology()).with(management);
        int links = state.topology().linkCount();
        Frame frame = new Frame(state, 0, 10 * SECOND, all(links, 0.5), all(links, Double.NaN), marks, Map.of());
        List<Finding> findings = Stream.of(FABRIC.port(ODD_NAME, 1), new PortId(new Guid(5), 1))
                .map(place -> new Finding("flapping", place, Finding.Severity.WARNING, "It flaps.", List.of()))
                .toList();
        FabricStatus status = new FabricStatus(
                new FabricId("north"),
                new Slot(10 * SECOND, 10 * SECOND),
                List.of(),
                RoutingMode.STATIC,
                state,
                links,
                List.of(),
                frame,
                new Report(
                        FabricSettings.NONE,
                        Provenance.MEASURED,
                        List.of(frame),
                        frame,
                        new Diagnosis(frame, roots, List.of(), VERDICTS, DemandEstimate.none(state.topology())),
                        faults),
                Stream.concat(findings.stream(), faults.stream().map(Fault::toFinding))
                        .toList(),
                null);
        StoreWriter.Status writer =
                new StoreWriter.Status(7, 0, 0, List.of(), OptionalLong.empty(), false, Optional.empty());
        return Metrics.of(List.of(status), writer, second * SECOND).lines().toList();
    }

    private static Shares all(int links, double share) {
        return Shares.of(DoubleStream.generate(() -> share).limit(links).toArray(), 10);
    }
}
