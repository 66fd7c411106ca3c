package weir.json.simulation;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.time.Instant;
import java.util.function.Function;
import weir.fabric.Guid;
import weir.json.Json;
import weir.monitor.simulation.MessageRun;
import weir.monitor.simulation.Simulation;
import weir.monitor.simulation.SimulationResults.Kind;
import weir.monitor.simulation.UgalSearch;

/** The simulator's tasks are stored as the JSON that the API gives of them. */
public final class SimulationKinds {
    private static final ObjectMapper JSON = Json.configure(new ObjectMapper())
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .registerModule(new SimpleModule("stored")
                    .addDeserializer(Instant.class, fromText(Instant::parse))
                    .addDeserializer(Guid.class, fromText(Guid::parse)));

    public static final Kind<Simulation, SimulationJson> LOAD_SWEEP =
            new Kind<>("load-sweep", SimulationJson.class, SimulationJson::of, JSON);
    public static final Kind<UgalSearch, UgalSearchJson> UGAL_SEARCH =
            new Kind<>("ugal-search", UgalSearchJson.class, UgalSearchJson::of, JSON);
    public static final Kind<MessageRun, MessageRunJson> MESSAGE_RUN =
            new Kind<>("message-run", MessageRunJson.class, MessageRunJson::of, JSON);

    private SimulationKinds() {}

    private static <T> JsonDeserializer<T> fromText(Function<String, T> parse) {
        return new JsonDeserializer<>() {
            @Override
            public T deserialize(JsonParser parser, DeserializationContext context) throws IOException {
                return parse.apply(parser.getText());
            }
        };
    }
}
