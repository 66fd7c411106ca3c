package weir.monitor.advice;

import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.fabric.FabricId;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.routing.GuardState;
import weir.fabric.sweep.TableLoader;
import weir.monitor.FabricStatus;

/** Stands in for {@code weir guard} on a simulated fabric: it reports, loads what is approved, and confirms that. */
public final class DemoGuard implements Runnable {
    public static final Duration PAUSE = Duration.ofMillis(500);

    private final Advisories advisories;
    private final FabricId fabric;
    private final TableLoader loader;
    private final Supplier<Optional<FabricStatus>> latest;
    private @Nullable Long advice;
    private ForwardingTables tables = ForwardingTables.NONE;
    private @Nullable String refusal;

    public DemoGuard(
            Advisories advisories, FabricId fabric, TableLoader loader, Supplier<Optional<FabricStatus>> latest) {
        this.advisories = advisories;
        this.fabric = fabric;
        this.loader = loader;
        this.latest = latest;
    }

    @Override
    public void run() {
        Long approved = advisories.approved(fabric).orElse(null);
        if (!Objects.equals(approved, advice)) {
            load(approved);
        }
        if (refusal != null) {
            report(GuardState.REFUSED, refusal);
        } else if (advice == null) {
            report(GuardState.IDLE, "The simulated fabric has its own routes.");
        } else if (latest.get()
                .filter(status -> status.state().tables().equals(tables))
                .isPresent()) {
            report(GuardState.HOLDING, "The simulated switches hold advice " + advice + ".");
        } else {
            report(GuardState.LOADING, "The simulated switches are taking advice " + advice + ".");
        }
    }

    private void load(@Nullable Long approved) {
        tables = approved == null
                ? ForwardingTables.NONE
                : advisories.proposal(fabric, approved).advice().tables();
        advice = approved;
        try {
            loader.load(tables);
            refusal = null;
        } catch (IllegalArgumentException e) {
            refusal = Wording.sentence(String.valueOf(e.getMessage()));
        }
    }

    private void report(GuardState state, String detail) {
        advisories.hear(fabric, "simulator", advice, state, detail);
    }
}
