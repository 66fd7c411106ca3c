package weir.analytics.verdicts;

import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Period;
import weir.analytics.jobs.PlacedJob;
import weir.fabric.jobs.Job;
import weir.fabric.jobs.JobRun;

/** Frames of the hour before a window. They change seldom, so it remembers their means. One thread uses it. */
public final class PrecedingHour {
    /** Jobs that ran without a break need one for each frame at most. */
    private static final int MAX_MEANS = 32;

    private final List<Frame> frames;
    private final Map<BitSet, Optional<Frame>> means = new HashMap<>();
    private final Map<JobRun, BitSet> framesOfJob = new HashMap<>();

    /** @param frames oldest first, on the window's topology */
    public PrecedingHour(List<Frame> frames) {
        this.frames = List.copyOf(frames);
        for (int index = 0; index < frames.size(); index++) {
            for (Job job : frames.get(index).state().jobs().jobs()) {
                if (PlacedJob.ranIn(job, frames.get(index))) {
                    framesOfJob
                            .computeIfAbsent(JobRun.of(job), run -> new BitSet())
                            .set(index);
                }
            }
        }
        framesOfJob.values().forEach(ran -> ran.clear(ran.nextSetBit(0)));
    }

    public List<Frame> frames() {
        return frames;
    }

    /** Over the frames in which the job ran, but for the first, in which it may have started. */
    Optional<Frame> meanWhileRunning(Job job) {
        if (means.size() > MAX_MEANS) {
            means.clear();
        }
        return means.computeIfAbsent(
                framesOfJob.getOrDefault(JobRun.of(job), new BitSet()),
                ran -> Period.meanOf(ran.stream().mapToObj(frames::get).toList()));
    }
}
