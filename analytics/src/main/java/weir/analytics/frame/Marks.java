package weir.analytics.frame;

import java.util.List;
import java.util.function.IntFunction;

/**
 * What congestion control did on each link, as shares of the link's packets. A link that sent nothing reads 0. A figure
 * that no port counts is {@link Shares#NONE}.
 *
 * @param marked the share of its packets that the link's own port marked. Only this one says where the congestion is.
 * @param notified on a link that leaves an adapter: the notifications to slow down that the adapter got, for each packet
 *     that it sent. One may answer many marked packets, so it is a sign that its flows were marked, and no measure.
 * @param arrivedMarked the share of the link's packets that its far end saw with a mark, which this port or any port
 *     before it may have set. Mostly known on links that enter an adapter.
 */
public record Marks(Shares marked, Shares notified, Shares arrivedMarked) {
    public static final Marks NONE = new Marks(Shares.NONE, Shares.NONE, Shares.NONE);

    static final int FIGURES = 3;

    /** Ports with room to spare mark a few packets too, when bursts meet. */
    private static final double NOTABLE = 0.002;

    /** Whether the adapter that the link leaves was told to slow down more than now and then. */
    public boolean wasNotified(int link) {
        return notified.orZero(link) >= NOTABLE / 100;
    }

    /** Whether the link's port marked enough packets to slow their senders. */
    public boolean throttles(int link) {
        return marked.orZero(link) >= NOTABLE;
    }

    /** @param figure gives each by its place in {@link #all} */
    static Marks of(IntFunction<Shares> figure) {
        return new Marks(figure.apply(0), figure.apply(1), figure.apply(2));
    }

    /** Rollups are stored in this order. */
    List<Shares> all() {
        return List.of(marked, notified, arrivedMarked);
    }
}
