package weir.analytics.tpr;

import java.util.List;
import java.util.stream.IntStream;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.fabric.counters.Counter;

/**
 * TPR's impacts as a simulation's routers counted them, with the frame as the window h. <em>Global impact</em> is
 * Port_thr / h on the switch's busiest trunk, and <em>local impact</em> is its largest DestC / h.
 *
 * <p>A largest count does not add up over time. Local impact is therefore exact for one interval, and for any period
 * from the run's start. For another period it is the mean of its intervals' figures, which is an upper bound.
 */
public final class ExactImpacts {
    private ExactImpacts() {}

    public static boolean areIn(Frame frame) {
        return frame.impacts().containsKey(Counter.PASSED_DATA);
    }

    /** One for each switch, in the topology's order. */
    static List<SwitchImpact> of(Frame frame) {
        Counter local = frame.startNanos() == 0 ? Counter.TOP_DESTINATION_DATA : Counter.PEAK_DESTINATION_DATA;
        return IntStream.range(0, frame.topology().nodeCount())
                .filter(frame.topology()::isSwitch)
                .mapToObj(node ->
                        new SwitchImpact(node, highest(frame, local, node), highest(frame, Counter.PASSED_DATA, node)))
                .toList();
    }

    private static double highest(Frame frame, Counter counter, int node) {
        Shares shares = frame.impacts().get(counter);
        return shares == null
                ? Double.NaN
                : frame.topology()
                        .links(node)
                        .filter(shares::isKnown)
                        .mapToDouble(shares::unclamped)
                        .max()
                        .orElse(Double.NaN);
    }
}
