package weir.monitor.history;

import java.util.List;
import java.util.Optional;
import weir.monitor.TimeRange;
import weir.store.Resolution;
import weir.store.Rollup;

/**
 * The rollups that answer a question about a period. Those at its edges count whole.
 *
 * @param runs consecutive rollups of one resolution each, oldest first: hours are followed by the minutes that no hour
 *     holds yet. None is empty.
 * @param rest the end of the period that has not been rolled up yet, if any
 */
record RolledPeriod(List<List<Rollup>> runs, Optional<TimeRange> rest) {
    Resolution resolution() {
        return runs.get(0).get(0).key().resolution();
    }

    List<Rollup> all() {
        return runs.stream().flatMap(List::stream).toList();
    }
}
