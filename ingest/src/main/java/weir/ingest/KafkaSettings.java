package weir.ingest;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which Kafka and topic to use.
 *
 * @param bootstrapServers {@code host:port}, or several with commas between
 * @param clientProperties given to every Kafka client, as for TLS and SASL. They override Weir's tuning, but not what
 *     keeps sweeps from being lost.
 */
public record KafkaSettings(String bootstrapServers, String topic, Map<String, String> clientProperties) {
    public static final String DEFAULT_TOPIC = "weir.sweeps";

    private static final Pattern SERVER = Pattern.compile("\\S+:(\\d{1,5})");
    private static final Pattern TOPIC = Pattern.compile("[A-Za-z0-9._-]{1,249}");
    private static final int MAX_PORT = 65_535;

    public KafkaSettings {
        for (String server : bootstrapServers.split(",", -1)) {
            Matcher address = SERVER.matcher(server.strip());
            if (!address.matches() || Integer.parseInt(address.group(1)) > MAX_PORT) {
                throw new IllegalArgumentException("'" + server + "' is not a Kafka address: expected host:port");
            }
        }
        if (!TOPIC.matcher(topic).matches()) {
            throw new IllegalArgumentException("'" + topic
                    + "' is not a Kafka topic: use up to 249 letters, digits, dots, hyphens and underscores");
        }
        clientProperties = Map.copyOf(clientProperties);
    }

    public static KafkaSettings of(String bootstrapServers) {
        return new KafkaSettings(bootstrapServers, DEFAULT_TOPIC, Map.of());
    }

    /** A client's whole configuration, in a map that the caller may add to. */
    Map<String, Object> configuration(Map<String, ?> tuning) {
        Map<String, Object> all = new HashMap<>(tuning);
        if (!clientProperties.containsKey("security.protocol")) {
            // Looked up for each client, since a collector may start before its Weir does.
            KafkaLogin.offeredAt(bootstrapServers).ifPresent(login -> all.putAll(login.clientProperties()));
        }
        all.putAll(clientProperties);
        all.put("bootstrap.servers", bootstrapServers);
        return all;
    }

    /** Names the client properties without their values, any of which may be a secret. */
    @Override
    public String toString() {
        return bootstrapServers + ", topic " + topic
                + (clientProperties.isEmpty() ? "" : ", with " + new TreeSet<>(clientProperties.keySet()));
    }
}
