package weir.advisor.ugal;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import weir.fabric.tpr.Impact;
import weir.fabric.tpr.Region;
import weir.fabric.tpr.Thresholds;

/**
 * Tunes a table by compass search in short runs, from the better of the published table and the best single threshold.
 * It moves whole rows first, since the local impact tells most, and then single regions, the busiest first and in
 * shrinking strides. A region that the traffic never visits costs no run, and keeps its published threshold.
 */
final class TableSearch {
    /** On the {@link ThresholdAxis}: factors of 8, 4 and 2. */
    private static final double ROW_STRIDE = 2.1;

    private static final double[] REGION_STRIDES = {1.4, 0.7};

    /** The least part of the decisions that makes a region worth a run. */
    private static final double VISITED = 0.01;

    /** A move that gains less is taken for noise. */
    private static final double LEAST_GAIN = 0.002;

    private final UgalRequest request;
    private final ThresholdAxis scale;
    private final Bench bench;
    private final int lastRun;
    private final Thresholds published;
    private Thresholds table;

    TableSearch(UgalRequest request, RunSchedule plan, ThresholdAxis scale, Bench bench) {
        this.request = request;
        this.scale = scale;
        this.bench = bench;
        lastRun = bench.runs() + plan.tableRuns();
        published = Thresholds.published(request.portFlits());
        table = published;
        bench.begin("tuning the table", plan.tableRuns());
    }

    Thresholds find(int bestThreshold) {
        adopt(List.of(Thresholds.uniform(bestThreshold)));
        if (request.inForce().algorithm().usesRegions()) {
            adopt(List.of(request.inForce().thresholdsFor(request.model())));
        }
        visited().stream().map(Region::local).distinct().toList().forEach(local -> walk(row(local), ROW_STRIDE));
        for (double stride : REGION_STRIDES) {
            visited().forEach(region -> walk(List.of(region), stride));
        }
        SeededRuns found = measured();
        for (Region region : Region.ALL) {
            if (found.regionShares().get(region.index()) == 0) {
                table = table.with(region, published.of(region));
            }
        }
        return table;
    }

    private SeededRuns measured() {
        return bench.measure(request.with(table));
    }

    private List<Region> visited() {
        List<Double> shares = measured().regionShares();
        return Region.ALL.stream()
                .filter(region -> shares.get(region.index()) >= VISITED)
                .sorted(Comparator.comparingDouble(region -> -shares.get(region.index())))
                .toList();
    }

    private static List<Region> row(Impact local) {
        return Region.ALL.stream().filter(region -> region.local() == local).toList();
    }

    /** Tries a stride each way, and goes on while that gains. The way back is known, and costs nothing. */
    private void walk(List<Region> regions, double stride) {
        boolean gains = true;
        while (gains && bench.runs() < lastRun) {
            gains = adopt(List.of(moved(regions, stride), moved(regions, -stride)));
        }
    }

    private Thresholds moved(List<Region> regions, double stride) {
        Thresholds moved = table;
        for (Region region : regions) {
            moved = moved.with(region, scale.moved(table.of(region), stride));
        }
        return moved;
    }

    /** Takes the best of the candidates, if it beats the table so far. */
    private boolean adopt(List<Thresholds> candidates) {
        List<SeededRuns> results =
                bench.measure(candidates.stream().map(request::with).toList());
        SeededRuns best = Collections.min(results, SeededRuns.BEST_FIRST);
        if (measured().isWithin(LEAST_GAIN, best)) {
            return false;
        }
        table = candidates.get(results.indexOf(best));
        return true;
    }
}
