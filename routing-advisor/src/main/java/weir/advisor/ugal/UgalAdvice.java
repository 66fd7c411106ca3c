package weir.advisor.ugal;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import weir.fabric.tpr.Thresholds;
import weir.simulator.experiment.Schedule;

/**
 * The best threshold and table, and how they did on seeds that the search did not see. All is simulated.
 *
 * @param table the published one, unless another was confirmed to be better
 * @param measured for every {@link Setting}, on the same seeds
 * @param recommended {@link Setting#IN_FORCE} unless a gain was confirmed
 * @param gain of the better of threshold and table over the setting in force
 * @param curve the short screening runs, by threshold. The first detours every packet, and the last none.
 */
public record UgalAdvice(
        UgalRequest request,
        int threshold,
        Thresholds table,
        Map<Setting, SeededRuns> measured,
        Setting recommended,
        PairedGain gain,
        NavigableMap<Integer, SeededRuns> curve,
        Schedule schedule,
        int runs) {
    /** The settings that are compared. */
    public enum Setting {
        IN_FORCE,
        BEST_THRESHOLD,
        BEST_TABLE,
        PUBLISHED_TABLE
    }

    public SeededRuns of(Setting setting) {
        return Objects.requireNonNull(measured.get(setting));
    }

    public SeededRuns before() {
        return of(Setting.IN_FORCE);
    }

    public SeededRuns after() {
        return of(recommended);
    }

    public List<Use> uses() {
        return Uses.of(request, threshold, table);
    }

    /** The conclusion in a sentence or two. */
    public String summary() {
        if (recommended == Setting.IN_FORCE) {
            return gain.isLoss()
                    ? "Keep the setting in force: it did better than any threshold or table that was found."
                    : "Keep the setting in force: the gain of the best setting found is within the noise (" + change()
                            + ").";
        }
        String what = recommended == Setting.BEST_TABLE ? "Use the table" : "Use the threshold " + threshold;
        if (after().latency() == null) {
            return what + ": " + change() + ". The network saturates at this load all the same.";
        }
        if (before().latency() == null && gain.share().low() <= 0) {
            return what + ": its latency settles. The setting in force delivers as much (" + change()
                    + "), but its latency had not settled when the runs ended.";
        }
        return before().latency() == null
                ? what + ": it carries the load, under which the setting in force saturates (" + change() + ")."
                : what + ": " + change() + ".";
    }

    private String change() {
        boolean latency = gain.figure() == PairedGain.Figure.LATENCY;
        return String.format(
                Locale.ROOT,
                "%s %+.1f%% ± %.1f%%",
                latency ? "latency" : "throughput",
                100 * (latency ? 0 - gain.share().mean() : gain.share().mean()),
                100 * gain.share().margin());
    }
}
