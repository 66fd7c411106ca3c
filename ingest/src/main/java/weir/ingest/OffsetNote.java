package weir.ingest;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.jspecify.annotations.Nullable;

/**
 * What a writer commits beside a partition's offset, so that any process can read it and it outlives the writer.
 *
 * @param setAside how many of the partition's messages were set aside
 * @param expired how many Kafka's retention removed before they were stored
 * @param heldByNewer whether the message at the offset comes from a newer Weir
 * @param restore the mark of the restored database that the offset is true of; empty if that was never restored
 * @param repeatsUntil the messages before this offset had been stored once before that restore
 */
record OffsetNote(long setAside, long expired, boolean heldByNewer, String restore, long repeatsUntil) {
    private static final Pattern TEXT = Pattern.compile(
            "setAside=(\\d{1,18}) heldByNewer=(\\w+) restore=(\\S*) repeatsUntil=(\\d{1,18})" + " expired=(\\d{1,18})");
    static final OffsetNote EMPTY = new OffsetNote(0, 0, false, "", 0);

    /** An offset that is missing, or that someone else's tool committed, has an empty note. */
    static OffsetNote of(@Nullable OffsetAndMetadata committed) {
        Matcher text = TEXT.matcher(committed == null ? "" : committed.metadata());
        return text.lookingAt()
                ? new OffsetNote(
                        Long.parseLong(text.group(1)),
                        Long.parseLong(text.group(5)),
                        Boolean.parseBoolean(text.group(2)),
                        text.group(3),
                        Long.parseLong(text.group(4)))
                : EMPTY;
    }

    OffsetAndMetadata on(OffsetAndMetadata next) {
        return new OffsetAndMetadata(
                next.offset(),
                next.leaderEpoch(),
                "setAside=" + setAside + " heldByNewer=" + heldByNewer + " restore=" + restore + " repeatsUntil="
                        + repeatsUntil + " expired=" + expired);
    }
}
