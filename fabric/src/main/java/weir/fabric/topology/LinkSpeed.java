package weir.fabric.topology;

import java.util.Optional;
import java.util.stream.Stream;

/** A generation of InfiniBand signalling, with its rates for one lane. */
public enum LinkSpeed {
    SDR("2.5", 2.5, 2),
    DDR("5", 5, 4),
    QDR("10", 10, 8),
    FDR10("FDR10", 10.3125, 10),
    FDR("14", 14.0625, 14.0625 * 64 / 66),
    EDR("25", 25.78125, 25),
    HDR("50", 53.125, 50),
    NDR("100", 106.25, 100),
    XDR("200", 212.5, 200);

    private final String nominal;
    private final double signalGbps;
    private final double dataGbps;

    LinkSpeed(String nominal, double signalGbps, double dataGbps) {
        this.nominal = nominal;
        this.signalGbps = signalGbps;
        this.dataGbps = dataGbps;
    }

    /** The speed of this name, in any letter case. */
    public static Optional<LinkSpeed> named(String name) {
        for (LinkSpeed speed : values()) {
            if (speed.name().equalsIgnoreCase(name)) {
                return Optional.of(speed);
            }
        }
        return Optional.empty();
    }

    /** The speed as OpenSM and ibdiagnet list it: by a lane's nominal Gb/s, or by name. */
    public static Optional<LinkSpeed> listedAs(String text) {
        return Stream.of(values())
                .filter(speed -> speed.nominal.equals(text))
                .findFirst()
                .or(() -> named(text));
    }

    public double signalGbps() {
        return signalGbps;
    }

    /** What is left for data after line coding and error correction. */
    public double dataGbps() {
        return dataGbps;
    }
}
