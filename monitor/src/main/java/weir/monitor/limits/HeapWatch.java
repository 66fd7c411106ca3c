package weir.monitor.limits;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.Optional;
import weir.monitor.RefusedException;

/** Objects before work whose appetite cannot be told in advance fills the heap, which would end the process. */
public final class HeapWatch implements ConcurrencyLimit.Watch {
    private static final double LIMIT = 0.7;
    private static final double MOST_SPARED = 1.0 / 3;

    /** Garbage counts until it is collected, so a collection settles it, but only after this much more has piled up. */
    private static final double STEP = 0.08;

    /** Only the pools of long-lived objects support a threshold. */
    private static final List<MemoryPoolMXBean> TENURED = ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
            .toList();

    private double collectAbove = LIMIT;
    private boolean full;

    /** What such work may plan to take: a third of the heap, or less where that would pass the limit. */
    public static long spareBytes() {
        if (shareInUse() + MOST_SPARED > LIMIT) {
            System.gc();
        }
        double share = Math.min(MOST_SPARED, Math.max(0, LIMIT - shareInUse()));
        return (long) (share * (double) Runtime.getRuntime().maxMemory());
    }

    @Override
    public Optional<RefusedException> objection() {
        if (!full && shareInUse() > collectAbove) {
            System.gc();
            double alive = shareInUse();
            full = alive > LIMIT;
            collectAbove = Math.max(LIMIT, alive + STEP);
        }
        return full
                ? Optional.of(RefusedException.tooLarge("This needs more memory than Weir can spare of its "
                        + (Runtime.getRuntime().maxMemory() >> 20)
                        + " MiB. Send less, or give Weir more with -Xmx in WEIR_JAVA_OPTIONS."))
                : Optional.empty();
    }

    private static double shareInUse() {
        return TENURED.stream().mapToDouble(pool -> pool.getUsage().getUsed()).sum()
                / (double) Runtime.getRuntime().maxMemory();
    }
}
