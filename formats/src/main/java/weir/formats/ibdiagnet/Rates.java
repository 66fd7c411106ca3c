package weir.formats.ibdiagnet;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;

/** ibdiagnet's ways to write the width and speed of a link. */
final class Rates {
    private static final Map<Integer, Integer> LANES = Map.of(1, 1, 2, 4, 4, 8, 8, 12, 16, 2);

    private Rates() {}

    /** A port sets a bit for its basic speed and one for its extended speed. The fastest holds; a new bit may be it. */
    static LinkRate ofCodes(int width, int speedBits) {
        int lanes = LANES.getOrDefault(width, 0);
        LinkSpeed fastest = null;
        for (int rest = speedBits; rest != 0; rest &= rest - 1) {
            LinkSpeed speed = speedOfBit(Integer.numberOfTrailingZeros(rest));
            if (speed == null) {
                return new LinkRate(lanes, null);
            }
            fastest = fastest == null || speed.dataGbps() > fastest.dataGbps() ? speed : fastest;
        }
        return new LinkRate(lanes, fastest);
    }

    private static @Nullable LinkSpeed speedOfBit(int bit) {
        return switch (bit) {
            case 0 -> LinkSpeed.SDR;
            case 1 -> LinkSpeed.DDR;
            case 2 -> LinkSpeed.QDR;
            case 8 -> LinkSpeed.FDR;
            case 9 -> LinkSpeed.EDR;
            case 10 -> LinkSpeed.HDR;
            case 11 -> LinkSpeed.NDR;
            case 16 -> LinkSpeed.FDR10;
            case 24 -> LinkSpeed.XDR;
            default -> null;
        };
    }

    /** The best of these bits, and no less than the active rate. Eight and twelve lanes take a cable of another kind. */
    static LinkRate best(int widthBits, int speedBits, LinkRate active) {
        int lanes = LANES.entrySet().stream()
                .filter(width -> (widthBits & width.getKey()) != 0 && width.getValue() <= 4)
                .mapToInt(Map.Entry::getValue)
                .reduce(active.lanes(), Math::max);
        LinkRate faster = new LinkRate(lanes, ofCodes(0, speedBits).speed());
        LinkRate wider = new LinkRate(lanes, active.speed());
        return faster.gbps() > wider.gbps() ? faster : wider;
    }

    /** From a width such as {@code 4x} and a lane's nominal Gb/s or name. */
    static LinkRate ofText(String width, String speed) {
        return new LinkRate(
                LinkRate.parse(width).lanes(), LinkSpeed.listedAs(speed).orElse(null));
    }
}
