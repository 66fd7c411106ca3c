package weir.json.simulation;

import java.util.List;
import weir.fabric.Provenance;
import weir.fabric.tpr.RegionBounds;
import weir.json.Json;
import weir.simulator.study.BoundSearch;

/**
 * The search for TPR's region bounds. A latency is a geometric mean over runs, in cycles.
 *
 * @param gain the part of the latency that the bounds found save on the held-out runs
 * @param gainMargin half the width of its 95% confidence interval
 */
public record BoundSearchJson(
        String network,
        long seed,
        RegionBounds start,
        RegionBounds found,
        double gain,
        double gainMargin,
        boolean beatsStart,
        List<BoundSearch.Attempt> attempts,
        List<HeldOutJson> heldOut,
        Provenance provenance) {
    /** One pattern, on loads and seeds that the search did not see. */
    public record HeldOutJson(String traffic, double startLatency, double foundLatency) {}

    public static BoundSearchJson of(String network, long seed, BoundSearch.Result result) {
        return new BoundSearchJson(
                network,
                seed,
                BoundSearch.START,
                result.found(),
                Json.rounded(result.gain().mean()),
                Json.rounded(result.gain().margin()),
                result.beatsStart(),
                result.attempts().stream()
                        .map(attempt -> new BoundSearch.Attempt(attempt.bounds(), Json.rounded(attempt.latency())))
                        .toList(),
                result.heldOut().stream()
                        .map(row -> new HeldOutJson(
                                row.mix().word(), Json.rounded(row.startLatency()), Json.rounded(row.foundLatency())))
                        .toList(),
                Provenance.SIMULATED);
    }
}
