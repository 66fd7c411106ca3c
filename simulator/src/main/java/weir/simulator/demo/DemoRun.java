package weir.simulator.demo;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.management.Management;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.JobSource;
import weir.fabric.topology.Topology;
import weir.simulator.flow.CableFault;
import weir.simulator.flow.CongestionControl;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Truth;
import weir.simulator.flow.Workload;

/** Plays a {@link DemoCluster}'s timetable on a {@link FlowModel}. Its clock reads 0 at the first sweep. */
final class DemoRun implements JobSource {
    private static final int FIRST_JOB_ID = 48_210;
    private static final int GPUS_PER_HOST = 4;
    /** A longer pause, such as a laptop's sleep, is extrapolated, so that the next sweep is not late. */
    private static final long LONGEST_STEP_NANOS = 900 * Nanos.PER_SECOND;

    private static final double SAMPLE_SECONDS = 30;
    private static final double UPTIME_SECONDS = 3 * 3_600;

    private final DemoCluster cluster;
    private final DemoManagers managers;
    private final FlowModel model;
    private final List<Recurrence> timetable;
    private final Map<Booking, Integer> runningIds = new LinkedHashMap<>();
    private volatile boolean mended;
    private long nowNanos;
    private Instant zero = Instant.EPOCH;

    DemoRun(DemoCluster cluster, long seed, CongestionControl control) {
        this.cluster = cluster;
        managers = new DemoManagers(cluster.topology());
        model = FlowModel.withTables(cluster.topology(), cluster.tables(), seed).control(control);
        timetable = Stream.concat(
                        cluster.bookings().stream().map(Booking::when),
                        Stream.of(DemoCluster.SLOW_DRAIN, DemoCluster.CABLE_FAILURE))
                .toList();
        followTimetable();
        // No real fabric is first read with its counters at zero.
        model.extrapolate(SAMPLE_SECONDS, UPTIME_SECONDS);
    }

    FlowModel model() {
        return model;
    }

    /** Runs on, and returns the truth of each stretch between two changes in the timetable. */
    List<Truth> advance(long nanos) {
        List<Truth> stretches = new ArrayList<>();
        long end = nowNanos + nanos;
        if (nanos > 2 * LONGEST_STEP_NANOS) {
            model.extrapolate(SAMPLE_SECONDS, Nanos.toSeconds(nanos - LONGEST_STEP_NANOS));
            nowNanos = end - LONGEST_STEP_NANOS;
            followTimetable();
        }
        while (nowNanos < end) {
            long change = timetable.stream()
                    .mapToLong(when -> when.nextChange(second()))
                    .min()
                    .orElseThrow();
            long until = Math.min(end, change * Nanos.PER_SECOND);
            stretches.add(model.advance(Nanos.toSeconds(until - nowNanos)));
            nowNanos = until;
            followTimetable();
        }
        return stretches;
    }

    /** If the port is an end of the failing cable, that fails no more. Any thread may call it. */
    void mend(PortId port) {
        Topology topology = cluster.topology();
        int failing = topology.link(cluster.failingPort());
        if (port.equals(cluster.failingPort()) || port.equals(topology.portId(topology.reverse(failing)))) {
            mended = true;
        }
    }

    /** Sets the wall time at which the clock read 0. */
    void beginsAt(Instant time) {
        zero = time;
    }

    Management management(ForwardingTables tables) {
        return managers.at(zero, second(), !tables.equals(cluster.tables()));
    }

    @Override
    public String subject() {
        return "The demo's jobs";
    }

    @Override
    public Listing list() {
        Map<String, String> states = new HashMap<>();
        model.hosts().named("gpu").forEach(host -> states.put(host, "idle"));
        List<Job> jobs = new ArrayList<>();
        runningIds.forEach((booking, id) -> {
            Instant start = zero.plusSeconds(booking.when().startSecond(second()));
            jobs.add(new Job(
                    id.toString(),
                    booking.name(),
                    booking.hosts(),
                    booking.user(),
                    "RUNNING",
                    start,
                    null,
                    booking.account(),
                    GPUS_PER_HOST * booking.hosts().size(),
                    ""));
            booking.hosts().forEach(host -> states.put(host, "allocated"));
        });
        return new Listing(new JobList(jobs, states), List.of());
    }

    private void followTimetable() {
        List<Booking> bookings = cluster.bookings();
        for (int place = 0; place < bookings.size(); place++) {
            Booking booking = bookings.get(place);
            int id = FIRST_JOB_ID + (int) booking.when().round(second()) * bookings.size() + place;
            boolean due = booking.when().isOn(second());
            Integer running = runningIds.get(booking);
            if (running != null && (!due || running != id)) {
                runningIds.remove(booking);
                workloads(booking).forEach(workload -> model.stop(workload.id()));
            }
            if (due && runningIds.putIfAbsent(booking, id) == null) {
                workloads(booking).forEach(model::start);
            }
        }
        model.drain(
                cluster.slowAdapter(),
                DemoCluster.SLOW_DRAIN.isOn(second()) ? DemoCluster.SLOW_DRAIN_GBPS : Double.POSITIVE_INFINITY);
        model.fail(
                cluster.failingPort(),
                !mended && DemoCluster.CABLE_FAILURE.isOn(second()) ? DemoCluster.CABLE_FAULT : CableFault.NONE);
    }

    /** The booking's workloads under ids that no other booking has: its name, then {@code name/1} and so on. */
    private static Stream<Workload> workloads(Booking booking) {
        return IntStream.range(0, booking.workloads().size())
                .mapToObj(part -> booking.workloads().get(part).withId(booking.name() + (part == 0 ? "" : "/" + part)));
    }

    private long second() {
        return nowNanos / Nanos.PER_SECOND;
    }
}
