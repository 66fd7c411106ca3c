package weir.ingest;

import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.record.TimestampType;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;

/**
 * A collected sweep that is dated in the future. Both readers of Kafka set it aside, or it would pass for the newest
 * until that date. Recordings keep their own times. Cables, tables and jobs pass, since later sweeps name them too.
 */
public record FutureSweep(FabricId fabric, Origin origin, Slot slot) {
    public static final String REMEDY =
            "Set the clock of the collector's host. If it is right, set Weir's and Kafka's.";

    /** Kafka's clock is a second witness, so that no sweep is lost because this host's own clock is behind. */
    static Optional<FutureSweep> of(Message message, ConsumerRecord<?, ?> record) {
        long appended = record.timestampType() == TimestampType.LOG_APPEND_TIME ? record.timestamp() * 1_000_000 : 0;
        long latest = Math.max(Nanos.now(), appended) + Slot.MAX_AHEAD_NANOS;
        FutureSweep sweep = message instanceof Message.Block block
                ? new FutureSweep(block.fabric(), block.origin(), block.slot())
                : message instanceof Message.SweepEnd end
                        ? new FutureSweep(end.fabric(), end.origin(), end.slot())
                        : null;
        return sweep != null && sweep.slot.startNanos() > latest && !Recordings.holds(message)
                ? Optional.of(sweep)
                : Optional.empty();
    }

    public String cause() {
        return "The clock of collector " + origin.collector() + " is ahead: its sweep dated "
                + Nanos.toInstant(slot.startNanos()).truncatedTo(ChronoUnit.SECONDS)
                + " is in the future, and was set aside.";
    }
}
