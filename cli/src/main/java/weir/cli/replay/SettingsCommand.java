package weir.cli.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;
import weir.analytics.Wording;
import weir.cli.input.Converters;
import weir.cli.output.ExitStatus;
import weir.cli.output.Terminal;
import weir.cli.remote.RunningWeir;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.formats.UnusableInputException;

/** The values are arguments and not options, so that a settings file's defaults never become a fabric's own. */
@Command(
        name = "settings",
        description = "Show or change the settings of one fabric in a running Weir.",
        footer = {"%nExample:", "  weir settings --fabric hall-b routing-mode=adaptive plan=hall-b.csv wait-bytes="})
public final class SettingsCommand implements Callable<Integer> {
    /** The names of the flags, and of the fields in the API. */
    private static final Map<String, String> FIELDS = new TreeMap<>(Map.of(
            "routing-mode", "routingMode",
            "wait-bytes", "waitBytes",
            "host-pattern", "hostPattern",
            "max-ber", "maxBitErrorRate",
            "flap-hold", "flapHoldSeconds",
            "tpr-bounds", "tprBounds"));

    private static final Map<String, String> SHEETS = new TreeMap<>(Map.of("plan", "plan", "host-map", "hostMap"));

    @Option(names = "--fabric", paramLabel = "ID", required = true, description = "The fabric.")
    private @Nullable FabricId fabric;

    @Parameters(
            paramLabel = "NAME=VALUE",
            description = "routing-mode, wait-bytes, host-pattern, host-map, plan, max-ber, flap-hold or tpr-bounds,"
                    + " with a value as the flag of that name takes it. An empty value unsets it.")
    private Map<String, String> changes = Map.of();

    @Mixin
    private RunningWeir weir = new RunningWeir();

    @Mixin
    private Terminal terminal = new Terminal();

    @Override
    public Integer call() throws IOException, InterruptedException {
        changes.forEach(SettingsCommand::requireUsable);
        String path = "/api/v1/fabrics/" + fabric + "/settings";
        JsonNode settings = weir.get(path);
        if (changes.keySet().stream().anyMatch(FIELDS::containsKey)) {
            ObjectNode own = settings.withObjectProperty("own");
            changes.forEach((name, text) -> Optional.ofNullable(FIELDS.get(name))
                    .ifPresent(field -> own.putPOJO(field, text.isEmpty() ? null : value(name, text))));
            settings = weir.put(weir.address(path), own);
        }
        for (Map.Entry<String, String> sheet : SHEETS.entrySet()) {
            String file = changes.get(sheet.getKey());
            if (file != null) {
                URI address = weir.address(path + "/" + sheet.getValue());
                settings = file.isEmpty() ? weir.delete(address) : weir.send("PUT", address, Path.of(file));
                settings.path("warnings").forEach(warning -> terminal.note("warning: " + warning.asText()));
            }
        }
        JsonNode result = settings;
        terminal.result(
                result,
                text -> text.table("Fabric " + fabric, List.of("SETTING", "IN FORCE", "ITS OWN"), rows(result)));
        return ExitStatus.DONE;
    }

    private static void requireUsable(String name, String text) {
        if (!FIELDS.containsKey(name) && !SHEETS.containsKey(name)) {
            throw new UnusableInputException("A fabric has no setting '" + name + "'. It has "
                    + String.join(", ", FIELDS.keySet()) + ", host-map and plan.");
        }
        if (SHEETS.containsKey(name) && !text.isEmpty() && !Files.isRegularFile(Path.of(text))) {
            throw new UnusableInputException(name + ": there is no file " + text + ".");
        }
    }

    private static Object value(String name, String text) {
        try {
            return switch (name) {
                case "routing-mode" -> text.toLowerCase(Locale.ROOT);
                case "host-pattern" -> text;
                case "flap-hold" -> Nanos.toSeconds(Converters.duration(text).toNanos());
                case "tpr-bounds" ->
                    Stream.of(text.split(",", -1)).map(BigDecimal::new).toList();
                default -> new BigDecimal(text);
            };
        } catch (NumberFormatException | TypeConversionException e) {
            throw new UnusableInputException(name + " cannot be '" + text + "'. 'weir serve --help' has its form.", e);
        }
    }

    private static List<List<String>> rows(JsonNode settings) {
        List<List<String>> rows = new ArrayList<>();
        FIELDS.forEach((name, field) -> {
            JsonNode value = settings.path("inForce").path(field);
            String shown = value.isArray() ? value.toString() : value.asText("each port's own");
            rows.add(List.of(
                    name,
                    name.equals("flap-hold") ? Math.round(value.asDouble()) + "s" : shown,
                    settings.path("own").hasNonNull(field) ? "yes" : "no"));
        });
        SHEETS.forEach((name, field) -> rows.add(List.of(
                name,
                Wording.count(settings.path(field).path("rows").asLong(), "row"),
                settings.path(field).path("own").asBoolean() ? "yes" : "no")));
        return rows;
    }
}
