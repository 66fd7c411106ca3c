package weir.fabric.topology;

import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import weir.fabric.PortId;

/**
 * A link between two ports. The lower port is always {@code a}, so a cable equals itself seen from either end.
 *
 * @param couldBe the rate that both ends are able to run at; unknown unless that is known to be above {@code rate}
 * @param state taken as active where nothing tells
 */
public record Cable(PortId a, PortId b, LinkRate rate, LinkRate couldBe, LinkState state) {
    public Cable(PortId a, PortId b, LinkRate rate) {
        this(a, b, rate, LinkRate.UNKNOWN, LinkState.ACTIVE);
    }

    public Cable {
        couldBe = couldBe.gbps() > rate.gbps() ? couldBe : LinkRate.UNKNOWN;
        if (a.equals(b)) {
            throw new IllegalArgumentException("a cable cannot join port " + a + " to itself");
        }
        if (a.compareTo(b) > 0) {
            PortId lower = b;
            b = a;
            a = lower;
        }
    }

    public Cable in(LinkState other) {
        return new Cable(a, b, rate, couldBe, other);
    }

    /** In the worse state of its two ends; as it is if neither has one. */
    public Cable inStateOf(Map<PortId, LinkState> ports) {
        return Stream.of(ports.get(a), ports.get(b))
                .filter(Objects::nonNull)
                .reduce(LinkState::worse)
                .map(this::in)
                .orElse(this);
    }
}
