package weir.analytics.load;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.IntToDoubleFunction;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;

/** Ranks links by utilization, and equally busy ones by stall. A link that is idle or unknown is not hot. */
public final class HotLinks {
    private HotLinks() {}

    /** The hottest links first, in O(links · log limit). */
    public static List<Integer> of(Frame frame, int limit) {
        return highest(frame, frame.utilization()::orZero, frame.stall()::orZero, limit);
    }

    /** The links that marked the most packets, which under bursts need not be among the hottest. */
    public static List<Integer> marking(Frame frame, int limit) {
        Shares marked = frame.marked();
        return highest(frame, link -> marked.orZero(link) * marked.weight(link), link -> 0, limit);
    }

    private static List<Integer> highest(
            Frame frame, IntToDoubleFunction first, IntToDoubleFunction second, int limit) {
        Comparator<Integer> coolestFirst = Comparator.comparingDouble(first::applyAsDouble)
                .thenComparingDouble(second::applyAsDouble)
                .thenComparing(Comparator.reverseOrder());
        PriorityQueue<Integer> hottest = new PriorityQueue<>(coolestFirst);
        for (int link = 0; link < frame.topology().linkCount(); link++) {
            if (first.applyAsDouble(link) > 0 || second.applyAsDouble(link) > 0) {
                hottest.add(link);
                if (hottest.size() > limit) {
                    hottest.remove();
                }
            }
        }
        return hottest.stream().sorted(coolestFirst.reversed()).toList();
    }
}
