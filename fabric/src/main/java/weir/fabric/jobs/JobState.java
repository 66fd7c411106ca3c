package weir.fabric.jobs;

import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The states that Slurm prints for a job, with their short forms, as in its {@code job_state_string}. */
public enum JobState {
    PENDING("PD", Phase.WAITING),
    EXPEDITING("EXPEDITING", Phase.WAITING),
    RESV_DEL_HOLD("RD", Phase.WAITING),
    RUNNING("R", Phase.RUNNING),
    SIGNALING("SI", Phase.RUNNING),
    /** In sacct, the run up to a change of size, which has its end. */
    RESIZING("RS", Phase.RUNNING),
    CONFIGURING("CF", Phase.PAUSED),
    SUSPENDED("S", Phase.PAUSED),
    STOPPED("ST", Phase.PAUSED),
    COMPLETING("CG", Phase.ENDED),
    STAGE_OUT("SO", Phase.ENDED),
    REQUEUED("RQ", Phase.ENDED),
    REQUEUE_FED("RF", Phase.ENDED),
    REQUEUE_HOLD("RH", Phase.ENDED),
    SPECIAL_EXIT("SE", Phase.ENDED),
    REVOKED("RV", Phase.ENDED),
    COMPLETED("CD", Phase.ENDED),
    CANCELLED("CA", Phase.ENDED),
    FAILED("F", Phase.ENDED),
    TIMEOUT("TO", Phase.ENDED),
    NODE_FAIL("NF", Phase.ENDED),
    PREEMPTED("PR", Phase.ENDED),
    BOOT_FAIL("BF", Phase.ENDED),
    DEADLINE("DL", Phase.ENDED),
    OUT_OF_MEMORY("OOM", Phase.ENDED);

    /** What a state means to the fabric. */
    public enum Phase {
        WAITING,
        RUNNING,
        /** It has hosts, but sends nothing. */
        PAUSED,
        ENDED
    }

    private static final Map<String, Phase> PHASES =
            Stream.of(values()).collect(Collectors.toUnmodifiableMap(JobState::name, state -> state.phase));

    private final String code;
    private final Phase phase;

    JobState(String code, Phase phase) {
        this.code = code;
        this.phase = phase;
    }

    public String code() {
        return code;
    }

    /** A list without states is one of running jobs. Any other word, such as {@code CANCELLED by 7}, is an end. */
    public static Phase phaseOf(String state) {
        return state.isEmpty() ? Phase.RUNNING : PHASES.getOrDefault(state, Phase.ENDED);
    }
}
