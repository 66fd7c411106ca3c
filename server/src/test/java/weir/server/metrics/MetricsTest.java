package weir.server.metrics;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Marks;
import weir.analytics.frame.Shares;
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
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.ingest.StoreWriter;
import weir.monitor.FabricStatus;

class MetricsTest {
    private static final long SECOND = Nanos.PER_SECOND;
    private static final String ODD_NAME = "a\"} 1\nb\\é";
    private static final TestFabric FABRIC = TestFabric.tree(2, 8, 8).addHost(ODD_NAME, "leaf0");

    private static final List<Verdict> VERDICTS = List.of(
            verdict("7", Verdict.Cause.FABRIC, new Stretch(2, 0.5, 16, 30)),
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

    /** Every link is half full and has no wait counter. One finding is at a node that has left the topology. */
    private static List<String> scrape(int second) throws IOException {
        return scrape(second, Marks.NONE);
    }

    private static List<String> scrape(int second, Marks marks) throws IOException {
        FabricState state = FabricState.of(FABRIC.topology());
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
                        new Diagnosis(frame, List.of(), List.of(), VERDICTS, DemandEstimate.none(state.topology())),
                        List.of()),
                findings,
                null);
        StoreWriter.Status writer =
                new StoreWriter.Status(7, 0, 0, List.of(), OptionalLong.empty(), false, Optional.empty());
        return Metrics.of(List.of(status), writer, second * SECOND).lines().toList();
    }

    private static Shares all(int links, double share) {
        return Shares.of(DoubleStream.generate(() -> share).limit(links).toArray(), 10);
    }
}
