package weir.advisor.ugal;

import java.util.List;
import java.util.stream.Collectors;
import weir.advisor.ugal.Use.Fit;
import weir.fabric.tpr.RegionBounds;
import weir.fabric.tpr.Thresholds;
import weir.simulator.routing.Algorithm;
import weir.simulator.routing.RoutingChoice;
import weir.simulator.shapes.Dragonfly;
import weir.simulator.shapes.HyperX;
import weir.simulator.shapes.Shape;
import weir.simulator.study.BoundSearch;

/** Says where a threshold and a table can be used. A value is given only where the other side's rule can express it. */
final class Uses {
    /** Of a minimal path between a dragonfly's groups. A detour has twice as many. */
    private static final double DRAGONFLY_HOPS = 3;

    /** The shares of a port's buffers up to which a threshold counts as no bias, and as a small one. */
    private static final double NO_BIAS = 1 / 32.0;

    private static final double SMALL_BIAS = 1 / 4.0;

    private Uses() {}

    static List<Use> of(UgalRequest request, int threshold, Thresholds table) {
        return List.of(
                new Use(
                        "Weir, threshold",
                        Fit.EXACT,
                        "--routing " + request.with(threshold).algorithm().word() + " --threshold " + threshold,
                        "For weir simulate."),
                new Use("Weir, table", Fit.EXACT, tableOptions(request.with(table), table), "For weir simulate."),
                bookSim(request, threshold),
                new Use(
                        "CODES",
                        Fit.NONE,
                        null,
                        "Its dragonfly's adaptive_threshold is a floor in bytes, up to which a packet always goes"
                                + " minimally. It is not added to the detour's cost, so T does not translate."),
                new Use(
                        "SST Merlin",
                        Fit.NONE,
                        null,
                        "Its dragonfly's adaptive_threshold is a ratio of free credits. Its ugal adds a bias, but that"
                                + " is a constant in dragonfly.cc, and weighs one virtual channel's output queue."),
                aries(request, threshold),
                new Use(
                        "InfiniBand switches",
                        Fit.NONE,
                        null,
                        "They have no UGAL threshold. The result describes a simulation, and no setting of theirs."),
                new Use("Any switch", Fit.NONE, null, "None has TPR's nine regions."));
    }

    private static String tableOptions(RoutingChoice choice, Thresholds table) {
        String regions = table.values().stream()
                .map(value -> value == Thresholds.ALWAYS_VALIANT ? "vlb" : value.toString())
                .collect(Collectors.joining(","));
        RegionBounds at = choice.bounds();
        return "--routing " + choice.algorithm().word() + " --regions=" + regions
                + (at.equals(RegionBounds.DEFAULT) ? "" : " --bounds " + BoundSearch.text(at));
    }

    private static Use bookSim(UgalRequest request, int threshold) {
        boolean local = request.with(threshold).algorithm() == Algorithm.UGAL_L;
        if (local && request.shape() instanceof HyperX lattice) {
            return new Use(
                    "BookSim",
                    lattice.mixesOrders() ? Fit.APPROXIMATE : Fit.EXACT,
                    "int threshold = " + threshold + ";",
                    "A constant of ugal_flatfly_onchip in networks/flatfly_onchip.cpp, with the same rule and unit."
                            + (lattice.mixesOrders()
                                    ? " BookSim has no Cascade group, only this kindred network."
                                    : ""));
        }
        if (local && request.shape() instanceof Dragonfly) {
            return new Use(
                    "BookSim",
                    Fit.APPROXIMATE,
                    "int adaptive_threshold = " + Math.round(threshold / DRAGONFLY_HOPS) + ";",
                    "A constant of ugal_dragonflynew in networks/dragonfly.cpp. It weighs the queues 1 and 2 where"
                            + " Weir counts up to 3 and 6 hops, so it takes a third of T.");
        }
        return new Use("BookSim", Fit.NONE, null, "It has only UGAL-L, on flattened butterflies and dragonflies.");
    }

    private static Use aries(UgalRequest request, int threshold) {
        Shape shape = request.shape();
        if (!(shape instanceof Dragonfly || shape instanceof HyperX)) {
            return new Use("Cray Aries", Fit.NONE, null, "This network is no dragonfly, nor like a group of one.");
        }
        double bias = (double) threshold / request.portFlits();
        int preset = bias <= NO_BIAS ? 0 : bias <= SMALL_BIAS ? 2 : 3;
        return new Use(
                "Cray Aries",
                Fit.APPROXIMATE,
                "MPICH_GNI_ROUTING_MODE=ADAPTIVE_" + preset,
                "Aries has presets and no threshold: 0 has no bias to the minimal path, 2 a small and 3 a large one."
                        + " This is the nearest in kind, so time the job with it."
                        + " MPICH_GNI_A2A_ROUTING_MODE does the same for all-to-all.");
    }
}
