package weir.formats.counters;

import java.math.BigInteger;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.formats.draft.PortValues;
import weir.formats.profiles.CounterProfile;

/** Reads the {@code [Name == value]} fields of one port's row of {@code ibqueryerrors}. */
final class ErrorRow {
    private static final Pattern FIELD =
            Pattern.compile("\\s*+\\[(\\w++)\\s*+==\\s*+(\\d{1,20})\\s*+(\\([^()\\[\\]]*+\\))?\\s*+\\]");
    private static final List<Counter> RECEIVE_DETAILS = List.of(
            Counter.LOCAL_PHYSICAL_ERRORS,
            Counter.MALFORMED_PACKETS,
            Counter.BUFFER_OVERRUNS,
            Counter.DLID_MAPPING_ERRORS,
            Counter.VL_MAPPING_ERRORS,
            Counter.LOOPING_ERRORS);
    private static final List<Counter> DISCARD_DETAILS = List.of(
            Counter.INACTIVE_DISCARDS,
            Counter.NEIGHBOR_MTU_DISCARDS,
            Counter.SWITCH_LIFETIME_DISCARDS,
            Counter.HEAD_OF_QUEUE_DISCARDS);

    private ErrorRow() {}

    /** Returns false if the text has more than whole fields. Those before the damage are kept. */
    static boolean read(String text, PortValues values) {
        Matcher field = FIELD.matcher(text);
        Counter total = null;
        int at = 0;
        for (; field.region(at, text.length()).lookingAt(); at = field.end()) {
            Counter counter =
                    CounterProfile.INFINIBAND_DIAGS.counter(field.group(1)).orElse(null);
            if (counter != null && counter.kind() == Counter.Kind.DETAIL) {
                counter = detailOf(total, counter);
            } else if (counter != null) {
                total = counter;
            }
            BigInteger value = new BigInteger(field.group(2));
            if (value.bitLength() > Long.SIZE) {
                return false;
            }
            if (counter != null) {
                values.put(register(counter, value.longValue(), field.group(3) != null), value.longValue());
            }
        }
        return at == text.length() && at > 0;
    }

    /**
     * {@code --details} decodes discard details under the names of receive details, and the reverse. Details follow the
     * total that they break down, which tells what they are, whether or not a version has this fault.
     */
    private static @Nullable Counter detailOf(@Nullable Counter total, Counter printed) {
        if (total == Counter.XMIT_DISCARDS && RECEIVE_DETAILS.contains(printed)) {
            int position = RECEIVE_DETAILS.indexOf(printed);
            return position < DISCARD_DETAILS.size() ? DISCARD_DETAILS.get(position) : null;
        }
        if (total == Counter.RCV_ERRORS && DISCARD_DETAILS.contains(printed)) {
            return RECEIVE_DETAILS.get(DISCARD_DETAILS.indexOf(printed));
        }
        return printed;
    }

    /** An error counter has a rounded figure beside it only if it has 64 bits. Traffic always has one. */
    private static Register register(Counter counter, long value, boolean rounded) {
        CounterProfile profile = CounterProfile.INFINIBAND_DIAGS;
        return profile.register(counter, rounded && !profile.isUsuallyWide(counter), value);
    }
}
