package weir.fabric.topology;

import java.util.Locale;
import java.util.Optional;

/** The logical state of a port or link, from best to worst. Only an active link carries data. */
public enum LinkState {
    ACTIVE,
    ARMED,
    /** Trained, but not yet configured by a subnet manager. */
    INITIALIZE,
    DOWN;

    /** Reads the tools' words and their short forms. A physical state other than LinkUp says that the link is down. */
    public static Optional<LinkState> named(String word) {
        return Optional.ofNullable(
                switch (word.strip().toLowerCase(Locale.ROOT)) {
                    case "active", "act", "active_defer" -> ACTIVE;
                    case "armed", "arm" -> ARMED;
                    case "initialize", "initializing", "init", "ini" -> INITIALIZE;
                    case "down", "dwn", "polling", "disabled", "sleep" -> DOWN;
                    default -> null;
                });
    }

    /** Reads the PortState field of PortInfo. */
    public static Optional<LinkState> withCode(int code) {
        return Optional.ofNullable(
                switch (code) {
                    case 1 -> DOWN;
                    case 2 -> INITIALIZE;
                    case 3 -> ARMED;
                    case 4, 5 -> ACTIVE;
                    default -> null;
                });
    }

    public LinkState worse(LinkState other) {
        return compareTo(other) >= 0 ? this : other;
    }

    /** Whether the cable works, and the link waits for the subnet manager. */
    public boolean isWaiting() {
        return this == ARMED || this == INITIALIZE;
    }

    /** As {@code iblinkinfo} prints it. */
    @Override
    public String toString() {
        return name().charAt(0) + name().substring(1).toLowerCase(Locale.ROOT);
    }
}
