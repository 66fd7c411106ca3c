package weir.cli.advice;

import java.util.List;
import weir.advisor.ugal.Offer;
import weir.analytics.demand.DemandEstimate;
import weir.analytics.frame.Frame;
import weir.analytics.report.Diagnostician;
import weir.analytics.report.FabricSettings;
import weir.cli.output.Terminal;
import weir.fabric.routing.Forwarding;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.formats.UnusableInputException;
import weir.simulator.shapes.Cabled;

/** A real fabric with its demand, which is given or estimated. */
record ObservedFabric(Cabled shape, Offer offer) {
    /** The estimate is made for the cables of the last frame, from the frames that share them. */
    static ObservedFabric estimated(String name, List<Frame> frames, FabricSettings settings, Terminal terminal) {
        RoutingMode mode = settings.mode();
        if (frames.isEmpty()) {
            throw new UnusableInputException("Rates need two sweeps of the same ports, and " + name + " lacks them.");
        }
        FabricState last = frames.get(frames.size() - 1).state();
        if (!Forwarding.of(last.topology(), last.tables(), mode).explainsLoads()) {
            throw new UnusableInputException("Counters tell the demand only with the forwarding tables that they were"
                    + " taken under, and there are none for " + name + ".");
        }
        terminal.note("estimating the demand...");
        DemandEstimate estimate = new Diagnostician(settings.hostRule())
                .estimate(
                        frames.stream()
                                .filter(frame -> frame.topology().equals(last.topology()))
                                .toList(),
                        mode);
        if (estimate.wanted().size() > 0 && estimate.fit() < DemandEstimate.TRUSTED_FIT) {
            terminal.note("warning: the estimated demand explains only " + Terminal.percent(estimate.fit())
                    + " of the load on the links.");
        }
        Cabled shape = new Cabled(name, last.topology(), last.tables());
        return new ObservedFabric(shape, Offer.of(shape, estimate));
    }
}
