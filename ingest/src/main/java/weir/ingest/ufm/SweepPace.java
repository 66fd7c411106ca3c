package weir.ingest.ufm;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.ReadTime;
import weir.fabric.sweep.Slot;

/**
 * Decides which polls become sweeps: one for each sample of the fastest endpoints. Those may share a fabric between
 * them and sample out of step, so a sweep waits for them all. When samples stop, sweeps go on, and show the gap.
 */
final class SweepPace {
    /** UFM's default, which stands until two samples have been seen. */
    private static final long USUAL_PERIOD_NANOS = Duration.ofSeconds(30).toNanos();

    private static final int USUAL_POLLS = 3;

    private @Nullable ReadTime sweptAt;

    /**
     * @param cadences of the endpoints that give traffic counters
     * @return the poll's slot, stretched to the period of the samples, or none if no sweep is due
     */
    Optional<Slot> sweepFor(Slot poll, List<Cadence> cadences, ReadTime now) {
        long period = period(poll.lengthNanos(), cadences);
        if (sweptAt != null && !isDue(cadences, period, now.nanosSince(sweptAt) + poll.lengthNanos() / 2, now)) {
            return Optional.empty();
        }
        sweptAt = now;
        cadences.forEach(Cadence::swept);
        return Optional.of(new Slot(poll.startNanos(), period));
    }

    private static boolean isDue(List<Cadence> cadences, long period, long sinceSweepNanos, ReadTime now) {
        boolean news = cadences.stream().anyMatch(Cadence::isFresh);
        return (news || sinceSweepNanos >= period)
                && cadences.stream().noneMatch(cadence -> isAwaited(cadence, period, news, now));
    }

    private static boolean isAwaited(Cadence cadence, long period, boolean news, ReadTime now) {
        boolean slower = cadence.periodNanos().orElse(period) >= 2 * period;
        // One that has not changed yet may be a slow one, for which the others must not miss a sample.
        long patience = news && cadence.periodNanos().isEmpty() ? period : period + period / 2;
        return !cadence.isFresh() && !slower && cadence.unchangedNanos(now) < patience;
    }

    /** A whole number of polls. */
    private static long period(long poll, List<Cadence> cadences) {
        long period = cadences.stream()
                .flatMapToLong(cadence -> cadence.periodNanos().stream())
                .min()
                .orElse(Math.min(USUAL_PERIOD_NANOS, USUAL_POLLS * poll));
        return Math.max(1, (period + poll / 2) / poll) * poll;
    }
}
