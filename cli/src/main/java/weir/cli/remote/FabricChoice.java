package weir.cli.remote;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weir.fabric.FabricId;
import weir.formats.UnusableInputException;

/** The {@code --fabric} of a question, which a site with one fabric may leave out. */
public final class FabricChoice {
    @Option(names = "--fabric", paramLabel = "ID", description = "The fabric. Not needed where Weir watches only one.")
    private @Nullable FabricId named;

    public @Nullable FabricId named() {
        return named;
    }

    /** The API's path of the fabric that is meant. Recordings count only where no fabric is watched. */
    public String path(RunningWeir weir) throws IOException, InterruptedException {
        return "/api/v1/fabrics/" + (named != null ? named.value() : theOnly(weir.get("/api/v1/fabrics")));
    }

    private static String theOnly(JsonNode fabrics) {
        List<JsonNode> watched =
                fabrics.valueStream().filter(it -> !it.hasNonNull("replay")).toList();
        List<JsonNode> candidates = watched.isEmpty() ? fabrics.valueStream().toList() : watched;
        if (candidates.isEmpty()) {
            throw new UnusableInputException("This Weir has no fabric yet: no sweep has arrived.");
        }
        if (candidates.size() > 1) {
            throw new UnusableInputException(candidates.stream()
                    .map(it -> it.path("id").asText())
                    .collect(Collectors.joining(", ", "Name one of this Weir's fabrics with --fabric: ", ".")));
        }
        return candidates.get(0).path("id").asText();
    }
}
