package weir.monitor.advice;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.incidents.Kinds;
import weir.fabric.routing.GuardState;
import weir.monitor.RefusedException;

/** The guards of one fabric, as they last reported. Nothing is stored: they report every 2 s. */
final class Guards {
    static final Duration SILENCE = Duration.ofSeconds(30);
    static final int MOST = 16;

    /** A subnet manager that was retired must not be missed for ever. */
    private static final Duration MEMORY = Duration.ofHours(1);

    private final Map<String, GuardReport> reports = new TreeMap<>();
    private final InstantSource clock;
    private final Instant listeningSince;

    Guards(InstantSource clock) {
        this.clock = clock;
        listeningSince = clock.instant();
    }

    void hear(GuardReport report) {
        if (all().size() >= MOST && !reports.containsKey(report.name())) {
            GuardReport gone = reports.values().stream()
                    .filter(this::isSilent)
                    .min(Comparator.comparing(GuardReport::at))
                    .orElseThrow(() -> RefusedException.conflict(
                            "This fabric has " + MOST + " guards already, which is the limit."));
            reports.remove(gone.name());
        }
        reports.put(report.name(), report);
    }

    /** By name. */
    List<GuardReport> all() {
        reports.values().removeIf(report -> isPast(report.at(), MEMORY));
        return List.copyOf(reports.values());
    }

    boolean isSilent(GuardReport report) {
        return isPast(report.at(), SILENCE);
    }

    /** Whether Weir has started so recently that a guard may not have found it yet. */
    boolean mayBeUnheard() {
        return !isPast(listeningSince, SILENCE);
    }

    /** The report that tells who routes now. A standby's guard may call itself idle, so that counts last. */
    Optional<GuardReport> master() {
        return newest(GuardState::steersRoutes).or(() -> newest(GuardState::leavesRoutesToOpenSm));
    }

    /** It is critical when advice is approved and the master's guard does not watch over it. */
    Optional<Finding> trouble(@Nullable Long approved) {
        List<String> sentences = new ArrayList<>();
        for (GuardReport report : all()) {
            if (!isSilent(report) && report.state() == GuardState.FAILED) {
                sentences.add(("The guard on " + report.name() + " has failed. " + report.detail()).strip());
            } else if (isSilent(report) && approved != null) {
                sentences.add("The guard on " + report.name() + " has stopped reporting.");
            }
        }
        boolean unwatched = approved != null && master().isEmpty() && !mayBeUnheard();
        if (unwatched) {
            sentences.add("No guard confirms advice " + approved + ", so Weir cannot tell whether it is in force.");
        }
        if (sentences.isEmpty()) {
            return Optional.empty();
        }
        sentences.add("Check 'weir guard' and its log on the subnet managers.");
        return Optional.of(new Finding(
                Kinds.GUARD_DOWN,
                Finding.WHOLE_FABRIC,
                unwatched ? Severity.CRITICAL : Severity.WARNING,
                String.join(" ", sentences),
                List.of()));
    }

    private Optional<GuardReport> newest(Predicate<GuardState> wanted) {
        return reports.values().stream()
                .filter(report -> !isSilent(report) && wanted.test(report.state()))
                .max(Comparator.comparing(GuardReport::at));
    }

    private boolean isPast(Instant since, Duration time) {
        return clock.instant().isAfter(since.plus(time));
    }
}
