package weir.json.advice;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.advisor.ugal.PairedGain;
import weir.advisor.ugal.SeededRuns;
import weir.advisor.ugal.UgalAdvice;
import weir.advisor.ugal.UgalAdvice.Setting;
import weir.advisor.ugal.Use;
import weir.fabric.Provenance;
import weir.fabric.tpr.Impact;
import weir.fabric.tpr.Region;
import weir.json.Json;
import weir.simulator.experiment.Estimate;

/**
 * The best UGAL threshold and TPR table for some traffic. Thresholds are in flits times hops.
 *
 * @param provenance always {@code simulated}
 * @param threshold the best single one
 * @param regions the best table
 * @param before the setting in force
 * @param after the recommended setting, which is the one in force unless a gain was confirmed
 * @param gain of the better of threshold and table over the setting in force
 * @param settings all four that were measured, on the same fresh seeds
 * @param curve short screening runs. The first detours every packet, and the last none.
 */
public record UgalAdviceJson(
        Provenance provenance,
        String network,
        double load,
        int threshold,
        List<UgalRegionJson> regions,
        UgalFiguresJson before,
        UgalFiguresJson after,
        Setting recommended,
        String summary,
        UgalGainJson gain,
        List<UgalFiguresJson> settings,
        List<UgalPointJson> curve,
        List<UgalUseJson> uses,
        UgalMethodJson method) {
    /**
     * @param threshold -1000000000 stands for always Valiant
     * @param share of the routing decisions under this table
     */
    public record UgalRegionJson(Impact local, Impact global, int threshold, double share) {}

    /**
     * Means over the seeds. A margin is half the width of the 95% confidence interval.
     *
     * @param latency in cycles; null if the network saturated
     * @param accepted flits for each terminal and cycle
     */
    public record UgalFiguresJson(
            Setting setting,
            @Nullable Double latency,
            @Nullable Double latencyMargin,
            double accepted,
            double acceptedMargin,
            boolean saturated) {
        static UgalFiguresJson of(UgalAdvice advice, Setting setting) {
            Estimate latency = advice.of(setting).latency();
            Estimate accepted = advice.of(setting).accepted();
            return new UgalFiguresJson(
                    setting,
                    latency == null ? null : Json.figure(latency.mean()),
                    latency == null ? null : Json.figure(latency.margin()),
                    Json.rounded(accepted.mean()),
                    Json.rounded(accepted.margin()),
                    latency == null);
        }
    }

    /** @param share the latency saved or the throughput won, as a part of the old figure */
    public record UgalGainJson(
            PairedGain.Figure figure,
            @Nullable Double share,
            @Nullable Double margin,
            boolean withinNoise) {
        static UgalGainJson of(PairedGain gain) {
            return new UgalGainJson(
                    gain.figure(),
                    Json.figure(gain.share().mean()),
                    Json.figure(gain.share().margin()),
                    !gain.confirmed() && !gain.isLoss());
        }
    }

    /** @param latency null if the network saturated */
    public record UgalPointJson(int threshold, @Nullable Double latency, double accepted) {
        static UgalPointJson of(Map.Entry<Integer, SeededRuns> point) {
            Estimate latency = point.getValue().latency();
            return new UgalPointJson(
                    point.getKey(),
                    latency == null ? null : Json.figure(latency.mean()),
                    Json.rounded(point.getValue().accepted().mean()));
        }
    }

    /** @param setting null where the result does not translate */
    public record UgalUseJson(
            String target, Use.Fit fit, @Nullable String setting, String note) {}

    /** @param runs of the search and the measurement together; the other figures are the measurement's */
    public record UgalMethodJson(int runs, int seeds, int warmUpCycles, int measuredCycles) {}

    public static UgalAdviceJson of(UgalAdvice advice) {
        List<Double> shares = advice.of(Setting.BEST_TABLE).regionShares();
        return new UgalAdviceJson(
                Provenance.SIMULATED,
                advice.request().shape().name(),
                advice.request().load(),
                advice.threshold(),
                Region.ALL.stream()
                        .map(region -> new UgalRegionJson(
                                region.local(),
                                region.global(),
                                advice.table().of(region),
                                Json.rounded(shares.get(region.index()))))
                        .toList(),
                UgalFiguresJson.of(advice, Setting.IN_FORCE),
                UgalFiguresJson.of(advice, advice.recommended()),
                advice.recommended(),
                advice.summary(),
                UgalGainJson.of(advice.gain()),
                Arrays.stream(Setting.values())
                        .map(setting -> UgalFiguresJson.of(advice, setting))
                        .toList(),
                advice.curve().entrySet().stream().map(UgalPointJson::of).toList(),
                advice.uses().stream()
                        .map(use -> new UgalUseJson(use.target(), use.fit(), use.setting(), use.note()))
                        .toList(),
                new UgalMethodJson(
                        advice.runs(),
                        advice.before().runs().size(),
                        advice.schedule().warmUp(),
                        advice.schedule().measured()));
    }
}
