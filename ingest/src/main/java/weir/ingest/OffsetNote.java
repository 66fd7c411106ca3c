package weir.ingest;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What a writer commits beside a partition's offset, so that any process can read it and it outlives the writer.
 *
 * @param setAside how many of the partition's messages were ever set aside
 * @param heldByNewer whether the message at the offset comes from a newer Weir
 */
record OffsetNote(long setAside, boolean heldByNewer) {
    private static final Pattern SET_ASIDE = Pattern.compile("\\bsetAside=(\\d{1,18})\\b");
    private static final String HELD = " held=newer";

    /** An offset that is missing, or that someone else's tool committed, has an empty note. */
    static OffsetNote of(@Nullable OffsetAndMetadata committed) {
        String text = committed == null ? "" : committed.metadata();
        Matcher count = SET_ASIDE.matcher(text);
        return new OffsetNote(count.find() ? Long.parseLong(count.group(1)) : 0, text.contains(HELD));
    }

    OffsetAndMetadata on(OffsetAndMetadata next) {
        return new OffsetAndMetadata(
                next.offset(), next.leaderEpoch(), "setAside=" + setAside + (heldByNewer ? HELD : ""));
    }
}
