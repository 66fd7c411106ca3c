package weir.server.api;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import weir.fabric.FabricId;
import weir.fabric.Guid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.monitor.FabricStatus;
import weir.monitor.RefusedException;
import weir.monitor.replay.Speed;
import weir.monitor.serve.Monitor;

/** Reads what a request says, and refuses it with the cause. */
final class Parameters {
    private Parameters() {}

    static FabricStatus fabric(Monitor monitor, String id) {
        return monitor.live().require(fabricId(id));
    }

    /** Guards must get their answers and tables also when all of a fabric's sweeps have passed the retention. */
    static FabricId advisedFabric(Monitor monitor, String id) {
        return monitor.advisories().knows(fabricId(id))
                ? fabricId(id)
                : fabric(monitor, id).id();
    }

    static FabricId fabricId(String id) {
        try {
            return new FabricId(id);
        } catch (IllegalArgumentException e) {
            throw RefusedException.notFound(e.getMessage() + ".");
        }
    }

    static FabricId newFabric(String id) {
        try {
            return new FabricId(id);
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(e.getMessage() + ".");
        }
    }

    static PortId port(String guid, String port) {
        try {
            return new PortId(Guid.parse(guid), number("port", port, 0, PortId.MAX_PORT));
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(e.getMessage() + ".");
        }
    }

    static int number(String name, String text, int min, int max) {
        if (!text.matches("\\d{1,9}") || Integer.parseInt(text) < min || Integer.parseInt(text) > max) {
            throw RefusedException.invalid(
                    name + " must be a whole number from " + min + " to " + max + ", not '" + text + "'.");
        }
        return Integer.parseInt(text);
    }

    static long nanos(String name, String text) {
        try {
            // A plus sign that was not escaped arrives as a space.
            return Nanos.of(Instant.parse(text.strip().replace(' ', '+')));
        } catch (DateTimeParseException | ArithmeticException e) {
            throw RefusedException.invalid(name + " must be a time such as 2026-03-01T14:30:00Z, not '" + text + "'.");
        }
    }

    static Speed speed(String text) {
        try {
            return Speed.parse(text);
        } catch (IllegalArgumentException e) {
            throw RefusedException.invalid(e.getMessage() + ".");
        }
    }
}
