package weir.benchmarks;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import weir.fabric.Nanos;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobList;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.simulator.flow.FlowModel;
import weir.simulator.flow.Truth;
import weir.simulator.flow.Workload;
import weir.simulator.networks.UpDownTables;

/**
 * The sweeps of a congested fabric, one for each second, at little cost: the flow model runs ahead of time, and its
 * seconds repeat. Every host is in a ring job that sends and computes in turns of 3 to 6 s. Jobs take scattered runs of
 * neighbours, so that routes collide all over the tree.
 */
final class BusyFabric {
    /** Longer than anything that Weir looks back on after a sweep, so that it never sees a repeat. */
    private static final int CYCLE_SECONDS = 90;

    private static final int HOSTS_PER_JOB = 64;
    private static final int NEIGHBOURS = 4;
    private static final int SWEEPS_PER_NEW_JOB = 10;
    private static final int WAIT_BYTES = 8;
    private static final int PACKET_WORDS = 1030;
    private static final List<Register> ERRORS = Arrays.stream(Counter.values())
            .filter(counter -> counter.kind() == Counter.Kind.ERROR)
            .map(Counter::basic)
            .toList();

    private record Second(float[] utilization, float[] stall) {}

    private final Topology topology;
    private final ForwardingTables tables;
    private final List<Job> jobs;
    private final List<Second> cycle;
    private final long[] words;
    private final long[] waits;
    private int sweeps;

    BusyFabric(Topology topology) {
        this.topology = topology;
        tables = UpDownTables.shuffled(topology, 1);
        FlowModel model = FlowModel.withTables(topology, tables, 1);
        Random random = new Random(1);
        jobs = scatteredJobs(model.hosts().names(), random);
        cycle = simulate(model, jobs, random);
        words = new long[topology.linkCount()];
        waits = new long[topology.linkCount()];
    }

    static List<Job> scatteredJobs(List<String> names, Random random) {
        List<List<String>> runs = new ArrayList<>(IntStream.range(0, names.size() / NEIGHBOURS)
                .mapToObj(run -> names.subList(NEIGHBOURS * run, NEIGHBOURS * (run + 1)))
                .toList());
        Collections.shuffle(runs, random);
        List<String> hosts = runs.stream().flatMap(List::stream).toList();
        List<Job> jobs = new ArrayList<>();
        for (int first = 0; first + HOSTS_PER_JOB <= hosts.size(); first += HOSTS_PER_JOB) {
            jobs.add(new Job("job" + first, "", hosts.subList(first, first + HOSTS_PER_JOB)));
        }
        return jobs;
    }

    /** Jobs change turns only between seconds, so that one sharing of the bandwidth stands for a whole second. */
    private static List<Second> simulate(FlowModel model, List<Job> jobs, Random random) {
        boolean[] sending = new boolean[jobs.size()];
        int[] nextTurn = random.ints(jobs.size(), 0, 9).toArray();
        List<Second> seconds = new ArrayList<>();
        for (int second = 0; second < CYCLE_SECONDS; second++) {
            for (int job = 0; job < jobs.size(); job++) {
                if (nextTurn[job] == second) {
                    if (sending[job]) {
                        model.stop(jobs.get(job).id());
                    } else {
                        model.start(
                                Workload.ring(jobs.get(job).id(), jobs.get(job).hosts()));
                    }
                    sending[job] = !sending[job];
                    nextTurn[job] += 3 + random.nextInt(4);
                }
            }
            Truth truth = model.advance(1e-6);
            int links = model.topology().linkCount();
            Second shares = new Second(new float[links], new float[links]);
            for (int link = 0; link < links; link++) {
                shares.utilization[link] = (float) truth.utilization(link);
                shares.stall[link] = (float) truth.stall(link);
            }
            seconds.add(shares);
        }
        return seconds;
    }

    int ports() {
        return topology.linkCount();
    }

    /** Moves the counters on by a second, and reads the traffic and error counters of every port. */
    Sweep sweep(long slotNanos) {
        Second second = cycle.get(sweeps % CYCLE_SECONDS);
        for (int link = 0; link < words.length; link++) {
            double bytes = topology.gbps(link) * 1e9 / Byte.SIZE;
            words[link] += (long) (second.utilization[link] * bytes / Counter.BYTES_PER_DATA_WORD);
            waits[link] += (long) (second.stall[link] * bytes / WAIT_BYTES);
        }
        if (++sweeps % SWEEPS_PER_NEW_JOB == 0) {
            jobs.add(new Job("later" + sweeps, "", jobs.remove(0).hosts()));
        }
        return new Sweep(
                new Slot(slotNanos, Nanos.PER_SECOND),
                new FabricState(topology, tables, new JobList(jobs)),
                read(ReadTime.wall(slotNanos)),
                List.of());
    }

    private Readings read(ReadTime time) {
        Readings.Builder readings = new Readings.Builder(words.length);
        for (int link = 0; link < words.length; link++) {
            int row = readings.add(topology.portId(link), time);
            long received = words[topology.reverse(link)];
            readings.waitBytes(row, WAIT_BYTES)
                    .set(row, Counter.XMIT_DATA.extended(), words[link])
                    .set(row, Counter.RCV_DATA.extended(), received)
                    .set(row, Counter.XMIT_PACKETS.extended(), words[link] / PACKET_WORDS)
                    .set(row, Counter.RCV_PACKETS.extended(), received / PACKET_WORDS)
                    .set(row, Counter.XMIT_WAIT.extended(), waits[link]);
        }
        ERRORS.forEach(error -> readings.setAll(error, row -> 0));
        return readings.finish();
    }
}
