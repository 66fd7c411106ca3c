package weir.simulator.flit;

import java.util.List;
import java.util.stream.Collectors;

/** Packets wait for each other in a ring, and none will move again. */
public final class DeadlockException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long noticedAt;
    private final transient List<Wait> cycle;

    /** A lane between two routers, whose packet waits for the next one in the cycle. */
    public record Wait(int channel, int lane, int fromRouter, int toRouter) {
        @Override
        public String toString() {
            return "router " + fromRouter + " to " + toRouter + " (VC " + lane + ")";
        }
    }

    DeadlockException(long noticedAt, List<Wait> cycle) {
        super("deadlock, noticed in cycle " + noticedAt + ": each of these channels waits for the next: "
                + cycle.stream().map(Wait::toString).collect(Collectors.joining(", ")));
        this.noticedAt = noticedAt;
        this.cycle = cycle;
    }

    public long noticedAt() {
        return noticedAt;
    }

    public List<Wait> cycle() {
        return cycle;
    }
}
