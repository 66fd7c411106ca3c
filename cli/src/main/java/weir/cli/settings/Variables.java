package weir.cli.settings;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.formats.UnusableInputException;

/** The settings in the environment: {@code wait-bytes} is {@code WEIR_WAIT_BYTES}. An empty variable is unset. */
final class Variables {
    private static final String PREFIX = "WEIR_";

    /** Read by the launcher, the scripts or the embedded database, and so in no section. */
    private static final List<String> READ_ELSEWHERE =
            List.of("app", "java-options", "no-install", "postgres-bin", "debian-mirror", "config");

    /** Kubernetes describes each service to every pod, so one named weir or weir-kafka lands among the settings. */
    private static final Pattern SERVICE_LINK = Pattern.compile(
            "\\w+_SERVICE_(HOST|PORT(_\\w+)?)=.*|\\w+_PORT_\\d+_(TCP|UDP|SCTP)\\w*=.*|\\w+_PORT=(tcp|udp|sctp)://.*");

    private Variables() {}

    static String variable(String name) {
        return PREFIX + name.replace('-', '_').toUpperCase(Locale.ROOT);
    }

    /** Refuses a variable that is nearly a setting. One that resembles none may be a site's own, and gets a warning. */
    static List<Setting> read(Map<String, String> environment, Sections sections, PrintWriter err) {
        List<Setting> settings = new ArrayList<>();
        new TreeMap<>(environment).forEach((variable, value) -> {
            if (!variable.startsWith(PREFIX)
                    || value.isEmpty()
                    || SERVICE_LINK.matcher(variable + "=" + value).matches()) {
                return;
            }
            String name = Setting.nameOf(variable.substring(PREFIX.length()));
            if ((READ_ELSEWHERE.contains(name) || sections.anyAllows(name))
                    && variable(name).equals(variable)) {
                settings.add(new Setting(Sections.ENVIRONMENT, name, value, variable, null));
                return;
            }
            List<String> names =
                    Stream.concat(sections.allNames(), READ_ELSEWHERE.stream()).toList();
            String suggestion = Spelling.suggestion(name, names, Variables::variable);
            if (!suggestion.isEmpty()) {
                throw new UnusableInputException(variable + " is not a setting." + suggestion);
            }
            err.println("warning: " + variable + " is not a setting, and has no effect.");
        });
        return settings;
    }
}
