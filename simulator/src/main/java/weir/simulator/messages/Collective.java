package weir.simulator.messages;

import org.jspecify.annotations.Nullable;
import weir.simulator.Words;

/**
 * The collectives of training jobs, as steps in each of which a rank sends at most one message. Sizes and bus bandwidth
 * count as in nccl-tests: the size is the whole buffer of one rank.
 */
public enum Collective {
    /** A reduce-scatter and then an all-gather, round a ring. */
    ALL_REDUCE,
    /** All-reduce by recursive halving and doubling. Ranks beyond a power of two hand their buffers to a partner. */
    HALVING_DOUBLING,
    ALL_GATHER,
    REDUCE_SCATTER,
    /** In step s each rank sends to the one s + 1 further on. */
    ALL_TO_ALL,
    /** From rank 0, down a binomial tree. */
    BROADCAST,
    /** Every other rank sends its buffer to rank 0. */
    INCAST;

    record Send(int to, long bytes) {}

    public static Collective parse(String text) {
        return Words.parse("collective", text.replaceFirst("(?i)^(?:ring|tree)[-_]", ""), values());
    }

    public String word() {
        return Words.of(this);
    }

    int steps(int ranks) {
        return switch (this) {
            case ALL_REDUCE -> 2 * (ranks - 1);
            case HALVING_DOUBLING -> 2 * log2(ranks) + 2;
            case ALL_GATHER, REDUCE_SCATTER, ALL_TO_ALL -> ranks - 1;
            case BROADCAST -> log2(ranks - 1) + 1;
            case INCAST -> 1;
        };
    }

    @Nullable
    Send send(int step, int rank, int ranks, long bytes) {
        return switch (this) {
            case ALL_REDUCE, ALL_GATHER, REDUCE_SCATTER -> new Send((rank + 1) % ranks, part(bytes, ranks));
            case HALVING_DOUBLING -> halveOrDouble(step, rank, ranks, bytes);
            case ALL_TO_ALL -> new Send((rank + step + 1) % ranks, part(bytes, ranks));
            case BROADCAST ->
                rank < 1 << step && rank + (1 << step) < ranks ? new Send(rank + (1 << step), bytes) : null;
            case INCAST -> rank > 0 ? new Send(0, bytes) : null;
        };
    }

    /** The buffers that must pass the busiest rank's link, so that bus bandwidth compares with the link's rate. */
    double busFactor(int ranks) {
        return switch (this) {
            case ALL_REDUCE, HALVING_DOUBLING -> 2.0 * (ranks - 1) / ranks;
            case ALL_GATHER, REDUCE_SCATTER, ALL_TO_ALL -> (ranks - 1.0) / ranks;
            case BROADCAST -> 1;
            case INCAST -> ranks - 1;
        };
    }

    private static @Nullable Send halveOrDouble(int step, int rank, int ranks, long bytes) {
        int core = Integer.highestOneBit(ranks);
        int last = 2 * log2(ranks) + 1;
        if (step == 0) {
            return rank >= core ? new Send(rank - core, bytes) : null;
        }
        if (step == last) {
            return rank + core < ranks ? new Send(rank + core, bytes) : null;
        }
        int halvings = Math.min(step, last - step);
        return rank < core ? new Send(rank ^ (core >> halvings), part(bytes, 1 << halvings)) : null;
    }

    private static long part(long bytes, int parts) {
        return (bytes + parts - 1) / parts;
    }

    private static int log2(int number) {
        return Integer.numberOfTrailingZeros(Integer.highestOneBit(number));
    }
}
