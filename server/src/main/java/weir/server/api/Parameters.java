package weir.server.api;

import java.time.Instant;
import java.time.format.DateTimeParseException;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.monitor.RefusedException;
import weir.monitor.replay.Speed;

/** Reads what a request says, and refuses it with the cause. */
final class Parameters {
    private Parameters() {}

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
