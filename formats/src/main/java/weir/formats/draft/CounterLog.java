package weir.formats.draft;

import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.management.Management;
import weir.formats.input.InputFile;
import weir.formats.input.Timestamps;

/** The counters of one file, in the order read. Readers add ports; where one sweep ends is worked out for them. */
public final class CounterLog {
    private static final Pattern GUID_IN_NAME =
            Pattern.compile("(?i)(?<![a-z0-9])(?:0x(\\p{XDigit}{12,16})|(\\p{XDigit}{16}))(?![a-z0-9])");

    final InputFile file;

    /** The subnet managers at the time of these counters, where the same run lists them. */
    Management management = Management.UNKNOWN;

    private final CountersDraft draft;
    private final Set<Lid> lids = new HashSet<>();
    private final @Nullable Guid guidInName;
    private OptionalLong statedNanos = OptionalLong.empty();

    CounterLog(InputFile file, CountersDraft draft) {
        this.file = file;
        this.draft = draft;
        Matcher name = GUID_IN_NAME.matcher(file.baseName());
        // Sixteen digits may as well be a time in microseconds.
        boolean named = name.find()
                && (name.group(1) != null || Timestamps.inName(name.group()).isEmpty());
        guidInName = named ? Guid.parse(name.group()) : null;
    }

    /** Sets the time of the readings that are added from now on. Without it they take the file's. */
    public void readAt(long wallNanos) {
        statedNanos = OptionalLong.of(wallNanos);
    }

    public void readUnder(Management managers) {
        management = managers;
    }

    /** The time that {@link #readAt} last set. */
    public OptionalLong time() {
        return statedNanos;
    }

    public void add(PortAddress address, int line, PortValues values) {
        add(address, line, statedNanos, values);
    }

    /** Adds a reading that has a time of its own. */
    public void add(PortAddress address, int line, OptionalLong wallNanos, PortValues values) {
        if (!values.present.isEmpty()) {
            if (address.lid() != null && lids.size() < 2) {
                lids.add(address.lid());
            }
            draft.add(this, address, line, wallNanos, values);
        }
    }

    /** Starts a run of a tool that leaves out what is clean. */
    public ErrorReport errorReport() {
        return new ErrorReport(draft, draft.newPass(this, statedNanos));
    }

    /** Notes the Tick of a port's PortSamplesControl, which says what one count of PortXmitWait is. */
    public void tick(PortAddress address, int tick) {
        draft.tick(address, tick);
    }

    /** The GUID in the file's name, unless the file holds more than one node. */
    @Nullable
    Guid namedGuid() {
        return lids.size() < 2 ? guidInName : null;
    }
}
