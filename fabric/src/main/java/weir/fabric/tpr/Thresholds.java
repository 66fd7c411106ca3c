package weir.fabric.tpr;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * UGAL's threshold T for each of the nine regions, in the order of {@link Region#ALL}. A packet goes minimally if
 * Qmin·Hmin ≤ Qvlb·Hvlb + T, so T is in flits times hops, and a larger one favours the minimal path.
 */
public record Thresholds(List<Integer> values) {
    /** No queue outweighs these two. */
    public static final int ALWAYS_MINIMAL = 1_000_000_000;

    public static final int ALWAYS_VALIANT = -ALWAYS_MINIMAL;

    /** The flits of buffer on a port, over all its virtual channels, for which {@link #PUBLISHED} was made. */
    public static final int PUBLISHED_PORT_FLITS = 128;

    /** The table of TPR's authors. Where they write "MIN/UGAL(64)", this has 64. */
    public static final Thresholds PUBLISHED =
            new Thresholds(List.of(64, 64, 48, -4, -20, -40, -48, -64, ALWAYS_VALIANT));

    public Thresholds {
        values = List.copyOf(values);
        if (values.size() != Region.ALL.size()) {
            throw new IllegalArgumentException("TPR needs a threshold for each of nine regions, not " + values.size());
        }
    }

    /** The published table in proportion to a port's buffers. */
    public static Thresholds published(int portFlits) {
        return new Thresholds(PUBLISHED.values.stream()
                .map(t -> t == ALWAYS_VALIANT ? t : Math.round((float) t * portFlits / PUBLISHED_PORT_FLITS))
                .toList());
    }

    public static Thresholds uniform(int threshold) {
        return new Thresholds(Collections.nCopies(Region.ALL.size(), threshold));
    }

    public int of(Region region) {
        return values.get(region.index());
    }

    public Thresholds with(Region region, int threshold) {
        List<Integer> changed = new ArrayList<>(values);
        changed.set(region.index(), threshold);
        return new Thresholds(changed);
    }
}
