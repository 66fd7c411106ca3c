package weir.cli.settings;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import weir.formats.UnusableInputException;

/** The settings in the environment: {@code wait-bytes} is {@code WEIR_WAIT_BYTES}. An empty variable is unset. */
final class Variables {
    private static final String PREFIX = "WEIR_";

    /** Read by the launcher, the scripts or the embedded database, and so in no command's model. */
    private static final Set<String> READ_ELSEWHERE =
            Set.of("app", "java-options", "no-install", "postgres-bin", "debian-mirror", Commands.CONFIG);

    /** Kubernetes describes each service to every pod, so one named weir or weir-kafka lands among the settings. */
    private static final Pattern SERVICE_LINK = Pattern.compile(
            "\\w+_SERVICE_(HOST|PORT(_\\w+)?)=.*|\\w+_PORT_\\d+_(TCP|UDP|SCTP)\\w*=.*|\\w+_PORT=(tcp|udp|sctp)://.*");

    private final Map<String, String> values = new TreeMap<>();

    Variables(Map<String, String> environment) {
        environment.forEach((variable, value) -> {
            if (variable.startsWith(PREFIX)
                    && !value.isEmpty()
                    && !SERVICE_LINK.matcher(variable + "=" + value).matches()) {
                values.put(variable, value);
            }
        });
    }

    static String variable(String name) {
        return PREFIX + name.replace('-', '_').toUpperCase(Locale.ROOT);
    }

    Optional<Setting> get(String name) {
        String variable = variable(name);
        return Optional.ofNullable(values.get(variable)).map(value -> new Setting(name, value, variable, null));
    }

    /** Refuses a variable that is nearly a setting. One that resembles none may be a site's own, and gets a warning. */
    void check(Commands commands, Consumer<String> notes) {
        Set<String> names = new TreeSet<>(commands.allNames());
        names.addAll(READ_ELSEWHERE);
        List<String> misspelt = new ArrayList<>();
        for (String variable : values.keySet()) {
            String name =
                    variable.substring(PREFIX.length()).toLowerCase(Locale.ROOT).replace('_', '-');
            if (names.contains(name) && variable(name).equals(variable)) {
                continue;
            }
            Optional<String> meant = Spelling.nearest(name, names).map(Variables::variable);
            if (meant.isPresent()) {
                misspelt.add(variable + " is not a setting." + Spelling.suggestion(meant));
            } else {
                notes.accept("warning: " + variable + " is not a setting, and has no effect.");
            }
        }
        if (!misspelt.isEmpty()) {
            throw new UnusableInputException(String.join("\n", misspelt));
        }
    }
}
