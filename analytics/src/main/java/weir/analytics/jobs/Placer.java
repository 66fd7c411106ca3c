package weir.analytics.jobs;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Window;
import weir.fabric.jobs.Hosts;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobRun;
import weir.fabric.jobs.JobState;
import weir.fabric.topology.Topology;

/** Finds the links of a window's jobs, and remembers them for the next window on those cables. One thread uses it. */
public final class Placer {
    /** Just over half, so that the frame in which one job follows another goes to one of them at most. */
    private static final double MOST = Math.nextUp(0.5);

    private final Hosts hosts;
    private Map<List<String>, List<int[]>> lastLinks = Map.of();

    public Placer(Hosts hosts) {
        this.hosts = hosts;
    }

    /** Every job that ran in the window, in the order in which they appear. */
    public List<PlacedJob> jobsIn(Window window) {
        Map<JobRun, Job> runs = new LinkedHashMap<>();
        Map<JobRun, BitSet> frames = new LinkedHashMap<>();
        for (int index = 0; index < window.size(); index++) {
            Frame frame = window.frames().get(index);
            for (Job job : frame.state().jobs().jobs()) {
                JobRun run = JobRun.of(job);
                if (PlacedJob.ranIn(job, frame)) {
                    frames.computeIfAbsent(run, first -> new BitSet()).set(index);
                }
                // The last word on it counts, since only that can have its end.
                if (frames.containsKey(run) && job.phase() != JobState.Phase.WAITING) {
                    runs.put(run, job);
                }
            }
        }
        Iterator<BitSet> framesOfRun = frames.values().iterator();
        List<PlacedJob> placed = new ArrayList<>();
        for (Job job : JobRun.withOwnIds(runs.values())) {
            placed.add(new PlacedJob(job, links(job.hosts(), window.topology()), framesOfRun.next())
                    .covering(MOST, window));
        }
        lastLinks = new HashMap<>();
        placed.forEach(job -> lastLinks.put(job.job().hosts(), job.hosts()));
        return List.copyOf(placed);
    }

    private List<int[]> links(List<String> names, Topology topology) {
        List<int[]> known = lastLinks.get(names);
        return known != null
                ? known
                : names.stream()
                        .distinct()
                        .map(name -> hosts.adaptersOf(name).stream()
                                .flatMapToInt(topology::links)
                                .filter(link -> topology.isSwitch(topology.target(link)))
                                .toArray())
                        .filter(links -> links.length > 0)
                        .toList();
    }
}
