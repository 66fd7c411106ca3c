package weir.fabric.topology;

import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The width and speed at which a link runs. A link with either unknown is still a link, of unknown capacity.
 *
 * @param lanes 0 if unknown
 * @param modelGbps the data rate of a simulated link, which has no width or speed; else 0
 */
public record LinkRate(int lanes, @Nullable LinkSpeed speed, double modelGbps) {
    public static final LinkRate UNKNOWN = new LinkRate(0, null);

    private static final Pattern TEXT = Pattern.compile("(\\d{1,2})[xX]\\s*(.*)");

    private static final Pattern OF_MODEL = Pattern.compile("(\\d{1,9}(?:\\.\\d{1,30})?) Gb/s");

    public LinkRate(int lanes, @Nullable LinkSpeed speed) {
        this(lanes, speed, 0);
    }

    /** The rate of a simulated link, which need not be one of InfiniBand's. */
    public static LinkRate ofGbps(double gbps) {
        if (!(gbps >= 1e-6 && gbps <= 1e6)) {
            throw new IllegalArgumentException("a link cannot run at " + gbps + " Gb/s");
        }
        return new LinkRate(0, null, gbps);
    }

    public LinkRate {
        if (lanes < 0) {
            throw new IllegalArgumentException("a link cannot have " + lanes + " lanes");
        }
    }

    /** Reads {@code 4xHDR} or {@code 42.5 Gb/s}. What it does not recognise is unknown. */
    public static LinkRate parse(String text) {
        Matcher model = OF_MODEL.matcher(text.strip());
        if (model.matches()) {
            return new LinkRate(0, null, Double.parseDouble(model.group(1)));
        }
        Matcher parts = TEXT.matcher(text.strip());
        return parts.matches()
                ? new LinkRate(
                        Integer.parseInt(parts.group(1)),
                        LinkSpeed.named(parts.group(2)).orElse(null))
                : UNKNOWN;
    }

    public boolean isKnown() {
        return modelGbps > 0 || (lanes > 0 && speed != null);
    }

    /** The data rate in one direction, or NaN if unknown. */
    public double gbps() {
        if (modelGbps > 0) {
            return modelGbps;
        }
        return lanes > 0 && speed != null ? lanes * speed.dataGbps() : Double.NaN;
    }

    @Override
    public String toString() {
        if (modelGbps > 0) {
            return BigDecimal.valueOf(modelGbps).stripTrailingZeros().toPlainString() + " Gb/s";
        }
        return (lanes > 0 ? Integer.toString(lanes) : "?") + "x" + (speed != null ? speed.name() : "?");
    }
}
