package weir.server.metrics;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import io.prometheus.metrics.model.snapshots.Labels;
import java.io.IOException;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.capacity.GroupLoad;
import weir.analytics.capacity.Tiers;
import weir.analytics.frame.Frame;
import weir.analytics.load.HotLinks;
import weir.analytics.verdicts.Verdict;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.management.Management;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.Topology;
import weir.ingest.StoreWriter;
import weir.json.analysis.SubnetManagerJson;
import weir.monitor.FabricStatus;
import weir.monitor.query.ManagedSubnet;

/** The series of one scrape. Every series of a fabric says whether it is simulated, so that alerts can leave it out. */
final class Metrics {
    /** A series for every port would be tens of thousands. */
    static final int HOT_LINKS = 50;

    /** A job array can have thousands of tasks. */
    static final int WORST_JOBS = 200;

    /** Prometheus would record a silent fabric's last rates as current, so they end after this many intervals. */
    private static final int FRESH_INTERVALS = 3;

    /** And this, for the time that a sweep takes to arrive. */
    private static final long GRACE_NANOS = 60 * Nanos.PER_SECOND;

    private static final LoadingCache<Topology, Tiers> TIERS =
            Caffeine.newBuilder().weakKeys().build(Tiers::new);

    private final Exposition out = new Exposition();

    private Metrics() {}

    static String of(Collection<FabricStatus> fabrics, StoreWriter.@Nullable Status writer, long nowNanos)
            throws IOException {
        Metrics metrics = new Metrics();
        fabrics.forEach(fabric -> metrics.fabric(fabric, nowNanos));
        if (writer != null) {
            metrics.writer(writer);
        }
        return metrics.out.text();
    }

    private void fabric(FabricStatus status, long nowNanos) {
        Labels fabric = Labels.of(
                "fabric",
                status.id().value(),
                "simulated",
                String.valueOf(status.provenance() == Provenance.SIMULATED));
        if (status.isRecording()) {
            recording(fabric.add("replay", "true"), status);
            return;
        }
        Slot slot = status.slot();
        long ageNanos = Math.max(0, nowNanos - slot.startNanos());
        out.gauge("weir_sweep_age_seconds", "Time since the latest sweep began.", fabric, Nanos.toSeconds(ageNanos));
        out.gauge("weir_sweep_interval_seconds", "Time between sweeps.", fabric, Nanos.toSeconds(slot.lengthNanos()));
        out.gauge(
                "weir_ports",
                "Ports with a cable.",
                fabric,
                status.state().topology().linkCount());
        out.gauge("weir_ports_read", "Ports that the latest sweep read.", fabric, status.portsRead());
        out.gauge(
                "weir_sweep_problems",
                "Problems of the latest sweep.",
                fabric,
                status.problems().size());
        TroubleMetrics trouble = new TroubleMetrics(out, fabric);
        Frame frame = status.frame();
        if (frame != null && ageNanos <= FRESH_INTERVALS * slot.lengthNanos() + GRACE_NANOS) {
            rates(fabric, frame);
            jobs(fabric, status.report().diagnosis().verdicts());
            sent(fabric, status.report().diagnosis().mean());
            managers(fabric, status);
            trouble.congestion(status.report().diagnosis());
            trouble.cables(status.report().faults(), status.state().topology());
        }
        trouble.findings(status.findings(), status.state().topology());
    }

    /** Its rates never go stale, and it has none of the series that alerts watch: age, problems and findings. */
    private void recording(Labels fabric, FabricStatus status) {
        Frame frame = status.frame();
        if (frame != null) {
            rates(fabric, frame);
        }
    }

    private void rates(Labels fabric, Frame frame) {
        Objects.requireNonNull(TIERS.get(frame.topology())).loads(frame).forEach(load -> tier(fabric, load));
        HotLinks.of(frame, HOT_LINKS).forEach(link -> hotLink(fabric, frame, link));
        for (int link : HotLinks.marking(frame, HOT_LINKS)) {
            out.gauge(
                    "weir_link_marked_ratio",
                    "Share of its packets that a link marked for congestion.",
                    fabric.merge(
                            PlaceLabels.of(frame.topology(), frame.topology().portId(link))),
                    frame.marked().get(link));
        }
    }

    private void managers(Labels fabric, FabricStatus status) {
        SubnetManagerJson subnet = SubnetManagerJson.of(ManagedSubnet.of(
                status.slot().startNanos(), status.state(), status.report().faults()));
        if (subnet.state() != Management.Mastery.UNKNOWN && subnet.state() != Management.Mastery.UNCONFIRMED) {
            out.gauge(
                    "weir_subnet_masters",
                    "Subnet managers that answer as master.",
                    fabric,
                    status.state().management().masters().size());
        }
        if (subnet.standbys() != null) {
            out.gauge("weir_subnet_standbys", "Subnet managers that answer as standby.", fabric, subnet.standbys());
        }
        if (subnet.master() != null) {
            out.gauge(
                    "weir_subnet_master",
                    "1 for the master, with its routing engine if that is known.",
                    fabric.add("name", subnet.master().name())
                            .add(
                                    "engine",
                                    Objects.requireNonNullElse(subnet.engine().inForce(), "")),
                    1);
        }
        SubnetManagerJson.AggregationJson sharp = subnet.aggregationNodes();
        if (sharp.present() + sharp.gone() > 0) {
            String help = "SHARP's aggregation nodes that are present, or have left their switches.";
            out.gauge("weir_aggregation_nodes", help, fabric.add("state", "present"), sharp.present());
            out.gauge("weir_aggregation_nodes", help, fabric.add("state", "gone"), sharp.gone());
        }
    }

    /** Over the same sweeps as the lost bandwidth, so that the two can be divided. */
    private void sent(Labels fabric, Frame mean) {
        Topology topology = mean.topology();
        IntStream.range(0, topology.linkCount())
                .filter(link -> !topology.isSwitch(topology.source(link))
                        && mean.utilization().isKnown(link))
                .mapToDouble(mean::gbpsOrZero)
                .reduce(Double::sum)
                .ifPresent(
                        gbps -> out.bandwidth("weir_sent_bytes_per_second", "What the adapters sent.", fabric, gbps));
    }

    /** Prometheus gives the label {@code job} to what it scrapes, so a job's is {@code job_id}. */
    private void jobs(Labels fabric, List<Verdict> verdicts) {
        for (Verdict.Cause cause : verdicts.isEmpty() ? new Verdict.Cause[0] : Verdict.Cause.values()) {
            out.gauge("weir_jobs", "Jobs with this verdict.", fabric.add("verdict", Wording.word(cause)), (double)
                    verdicts.stream()
                            .filter(verdict -> verdict.cause() == cause)
                            .count());
        }
        List<Verdict> known = verdicts.stream()
                .filter(verdict -> verdict.stretch().isKnown())
                .sorted(Comparator.comparingDouble(verdict -> -verdict.stretch().factor()))
                .toList();
        for (Verdict verdict : known.subList(0, Math.min(WORST_JOBS, known.size()))) {
            Labels job = fabric.add("job_id", verdict.job().id())
                    .add("job_name", verdict.job().name());
            out.gauge(
                    "weir_job_stretch_ratio",
                    "Time that the job's communication takes, over that on a free fabric.",
                    job,
                    verdict.stretch().factor());
            out.gauge(
                    "weir_job_most_lost_gpus",
                    "The most that this costs the job, in GPU-hours an hour.",
                    job,
                    mostLostGpus(verdict));
        }
        if (!known.isEmpty()) {
            out.gauge(
                    "weir_most_lost_gpus",
                    "The most that stretch costs all jobs, in GPU-hours an hour.",
                    fabric,
                    known.stream().mapToDouble(Metrics::mostLostGpus).sum());
        }
    }

    private static double mostLostGpus(Verdict verdict) {
        return verdict.stretch().lostShare() * verdict.stretch().gpus();
    }

    private void tier(Labels fabric, GroupLoad load) {
        Labels tier = fabric.add("tier", String.valueOf(load.group().tier()))
                .add("direction", Wording.word(String.valueOf(load.group().direction())));
        out.gauge("weir_tier_links", "Links in the tier and direction.", tier, load.links());
        out.gauge("weir_tier_coverage_ratio", "Share of its link time with a utilization.", tier, load.coverage());
        out.gauge("weir_tier_utilization_ratio", "Mean utilization of its links.", tier, load.meanUtilization());
        out.gauge("weir_tier_peak_utilization_ratio", "Utilization of its busiest link.", tier, load.peakUtilization());
        out.gauge("weir_tier_stall_ratio", "Mean stall of its links.", tier, load.meanStall());
        out.gauge("weir_tier_marked_ratio", "Share of its packets marked for congestion.", tier, load.marked());
    }

    private void hotLink(Labels fabric, Frame frame, int link) {
        Topology topology = frame.topology();
        Labels port = fabric.merge(PlaceLabels.of(topology, topology.portId(link)));
        double utilization = frame.utilization().get(link);
        out.gauge("weir_link_utilization_ratio", "Share of the time that a hot link was sending.", port, utilization);
        out.gauge(
                "weir_link_stall_ratio",
                "Share of the time that it had data but no credit.",
                port,
                frame.stall().get(link));
        out.bandwidth("weir_link_sent_bytes_per_second", "What it carried.", port, utilization * topology.gbps(link));
    }

    private void writer(StoreWriter.Status writer) {
        writer.lag()
                .ifPresent(lag -> out.gauge(
                        "weir_writer_lag_messages", "Messages in Kafka that wait to be stored.", Labels.EMPTY, (double)
                                lag));
        out.gauge(
                "weir_writer_failing",
                "1 while Kafka or the database is out of reach.",
                Labels.EMPTY,
                writer.failing() ? 1 : 0);
        out.counter("weir_writer_written_messages", "Messages stored.", writer.written());
        out.counter("weir_writer_set_aside_messages", "Messages that could not be stored.", writer.setAside());
        out.counter(
                "weir_writer_expired_messages",
                "Messages that Kafka removed before they were stored.",
                writer.expired());
    }
}
