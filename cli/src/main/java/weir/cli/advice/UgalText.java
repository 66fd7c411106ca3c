package weir.cli.advice;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import weir.advisor.ugal.UgalAdvice.Setting;
import weir.advisor.ugal.UgalRequest;
import weir.advisor.ugal.Use;
import weir.cli.output.Terminal;
import weir.fabric.tpr.Impact;
import weir.fabric.tpr.Thresholds;
import weir.json.advice.UgalAdviceJson;
import weir.json.advice.UgalAdviceJson.UgalFiguresJson;
import weir.json.advice.UgalAdviceJson.UgalRegionJson;
import weir.json.advice.UgalAdviceJson.UgalUseJson;
import weir.simulator.routing.RoutingChoice;

/** UGAL advice for people. */
final class UgalText {
    private UgalText() {}

    static void write(UgalAdviceJson advice, UgalRequest request, Terminal out) {
        out.line(advice.summary());
        out.table(
                String.format(
                        Locale.ROOT,
                        "Simulated on %s at load %.3g: %d fresh seeds of %,d cycles, with 95%% intervals",
                        advice.network(),
                        advice.load(),
                        advice.method().seeds(),
                        advice.method().measuredCycles()),
                List.of("setting", "latency (cycles)", "accepted (flits/terminal/cycle)", ""),
                advice.settings().stream()
                        .map(figures -> List.of(
                                name(figures.setting(), advice, request.inForce()),
                                latency(figures),
                                String.format(Locale.ROOT, "%.4f ± %.4f", figures.accepted(), figures.acceptedMargin()),
                                figures.setting() == advice.recommended() ? "recommended" : ""))
                        .toList());
        out.table(
                "Best table, with each region's share of the routing decisions",
                List.of("local \\ global", "benign", "mixed", "adversarial"),
                Arrays.stream(Impact.values())
                        .map(local -> Stream.concat(
                                        Stream.of(local.name().toLowerCase(Locale.ROOT)),
                                        advice.regions().stream()
                                                .filter(region -> region.local() == local)
                                                .map(UgalText::cell))
                                .toList())
                        .toList());
        out.line("");
        out.line("Where it can be used");
        for (UgalUseJson use : advice.uses()) {
            String setting = Objects.requireNonNullElse(use.setting(), "no setting");
            out.line("  " + use.target() + ": " + setting + (use.fit() == Use.Fit.APPROXIMATE ? " (approximate)" : ""));
            out.line("      " + use.note());
        }
    }

    private static String name(Setting setting, UgalAdviceJson advice, RoutingChoice inForce) {
        return switch (setting) {
            case IN_FORCE ->
                "in force: " + inForce.algorithm().word()
                        + (inForce.algorithm().usesThreshold() ? ", T = " + threshold(inForce.threshold()) : "");
            case BEST_THRESHOLD -> "best threshold: T = " + advice.threshold();
            case BEST_TABLE -> "best table";
            case PUBLISHED_TABLE -> "published table";
        };
    }

    private static String latency(UgalFiguresJson figures) {
        return figures.saturated()
                ? "saturated"
                : Terminal.decimal(figures.latency()) + " ± " + Terminal.decimal(figures.latencyMargin());
    }

    private static String cell(UgalRegionJson region) {
        return threshold(region.threshold()) + " (" + Terminal.percent(region.share()) + ")";
    }

    private static String threshold(int value) {
        return switch (value) {
            case Thresholds.ALWAYS_MINIMAL -> "min";
            case Thresholds.ALWAYS_VALIANT -> "vlb";
            default -> Integer.toString(value);
        };
    }
}
