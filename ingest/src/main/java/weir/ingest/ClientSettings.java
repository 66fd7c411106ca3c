package weir.ingest;

import java.util.HashMap;
import java.util.Map;

/**
 * The whole configuration of each kind of Kafka client. Kafka demands that certain settings agree, so Weir's tuning
 * follows those that the site has set.
 */
final class ClientSettings {
    private static final String REQUEST_TIMEOUT = "request.timeout.ms";
    private static final String SESSION_TIMEOUT = "session.timeout.ms";
    private static final String HEARTBEAT = "heartbeat.interval.ms";
    private static final String IN_FLIGHT = "max.in.flight.requests.per.connection";
    private static final int WAIT_MILLIS = (int) SweepTopic.WAIT.toMillis();
    private static final int LINGER_MILLIS = 10;
    private static final int BATCH_BYTES = 256 << 10;
    private static final int MOST_IDEMPOTENT_IN_FLIGHT = 5;
    private static final int HEARTBEAT_MILLIS = 1000;
    /** A killed writer keeps its partitions this long. Brokers allow no less by default. */
    private static final int SESSION_MILLIS = 6000;

    private ClientSettings() {}

    static Map<String, Object> admin(KafkaSettings site) {
        return site.configuration(timeouts(site, "default.api.timeout.ms", 0));
    }

    static Map<String, Object> producer(KafkaSettings site) {
        int spare = number(site, "delivery.timeout.ms", Integer.MAX_VALUE) - number(site, REQUEST_TIMEOUT, 0);
        int linger = number(site, "linger.ms", Math.max(0, Math.min(LINGER_MILLIS, spare)));
        Map<String, Object> tuning = timeouts(site, "delivery.timeout.ms", linger);
        tuning.put("linger.ms", linger);
        tuning.put("compression.type", "lz4");
        tuning.put("batch.size", Math.min(BATCH_BYTES, number(site, "buffer.memory", BATCH_BYTES)));
        tuning.put("max.block.ms", WAIT_MILLIS);

        // What follows keeps sweeps whole and in order, so it overrides the site.
        Map<String, Object> all = site.configuration(tuning);
        all.put("acks", "all");
        all.put("enable.idempotence", true);
        all.put(IN_FLIGHT, Math.min(MOST_IDEMPOTENT_IN_FLIGHT, number(site, IN_FLIGHT, MOST_IDEMPOTENT_IN_FLIGHT)));
        all.remove("retries");
        all.remove("transactional.id");
        return all;
    }

    /** It commits nothing by itself. */
    static Map<String, Object> consumer(KafkaSettings site, Map<String, ?> ownTuning, String offsetReset) {
        Map<String, Object> tuning = new HashMap<>(ownTuning);
        // Under the newer group protocol the broker decides these two, and the client refuses them.
        if (!"consumer".equalsIgnoreCase(site.clientProperties().get("group.protocol"))) {
            tuning.put(SESSION_TIMEOUT, atMostInt(Math.max(SESSION_MILLIS, 3L * number(site, HEARTBEAT, 0))));
            tuning.put(HEARTBEAT, Math.min(HEARTBEAT_MILLIS, number(site, SESSION_TIMEOUT, SESSION_MILLIS) / 3));
        }
        Map<String, Object> all = site.configuration(tuning);
        all.put("enable.auto.commit", false);
        all.put("allow.auto.create.topics", false);
        all.put("auto.offset.reset", offsetReset);
        return all;
    }

    /** The time-out of a whole call leaves room for a pause and two requests. */
    private static Map<String, Object> timeouts(KafkaSettings site, String whole, int pauseMillis) {
        int request = number(site, REQUEST_TIMEOUT, WAIT_MILLIS / 2);
        int call = number(site, whole, atMostInt(Math.max(WAIT_MILLIS, pauseMillis + 2L * request)));
        return new HashMap<>(Map.of(whole, call, REQUEST_TIMEOUT, Math.min(request, (call - pauseMillis) / 2)));
    }

    /** Kafka itself names a value that is no number. */
    private static int number(KafkaSettings site, String name, int unlessSet) {
        String text = site.clientProperties().getOrDefault(name, "");
        return text.matches("\\d{1,18}") ? atMostInt(Long.parseLong(text)) : unlessSet;
    }

    private static int atMostInt(long value) {
        return (int) Math.min(Integer.MAX_VALUE, value);
    }
}
