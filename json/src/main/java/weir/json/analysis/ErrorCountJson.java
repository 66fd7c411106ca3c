package weir.json.analysis;

import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.monitor.history.ErrorCounts;

/**
 * An error counter at one end of a cable, under perfquery's name.
 *
 * @param value its last reading
 * @param rise within the period, or null if it was read only once; a lower bound if it was cleared or is stuck
 */
public record ErrorCountJson(
        Guid guid,
        int port,
        String counter,
        String value,
        @Nullable String rise,
        boolean cleared,
        boolean stuck) {
    public static ErrorCountJson of(ErrorCounts.Count count) {
        Long rise = count.rise();
        return new ErrorCountJson(
                count.port().guid(),
                count.port().port(),
                count.register().counter().label(),
                Long.toUnsignedString(count.value()),
                rise == null ? null : Long.toUnsignedString(rise),
                count.cleared(),
                count.register().isStuck(count.value()));
    }
}
