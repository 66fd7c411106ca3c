package weir.advisor.remedies;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.fabric.Guid;
import weir.fabric.topology.Node;
import weir.fabric.topology.Port;

/** The command lines of remedies. Names come from switches and files, so each reaches its program as one plain word. */
final class RemedyCommands {
    private static final Pattern NEEDS_NO_QUOTES = Pattern.compile("[\\w.,:=+/-]+");

    private RemedyCommands() {}

    /** One line, so that a link that would keep its routes is never disabled. */
    static String disable(Node atSwitch, int port) {
        return line("weir", "guard", "drain", atSwitch.guid() + "/" + port) + " && "
                + portState(atSwitch, port, "disable");
    }

    static String enable(Node atSwitch, int port) {
        return portState(atSwitch, port, "enable") + " && "
                + line("weir", "guard", "undrain", atSwitch.guid() + "/" + port);
    }

    /** A switch is addressed by the GUID of its port 0, which outlasts a change of LIDs. */
    private static String portState(Node atSwitch, int port, String operation) {
        Guid address = atSwitch.port(0).map(Port::portGuid).orElse(atSwitch.guid());
        return line("ibportstate", "-G", address.toString(), Integer.toString(port), operation);
    }

    static String drain(String host, String reason) {
        return line("scontrol", "update", "NodeName=" + host, "State=DRAIN", "Reason=" + reason);
    }

    static String resume(String host) {
        return line("scontrol", "update", "NodeName=" + host, "State=RESUME");
    }

    static List<String> requeue(String job, List<String> hosts) {
        return List.of(
                line("scontrol", "requeuehold", job),
                line("scontrol", "update", "JobId=" + job, "ReqNodeList=" + String.join(",", hosts)),
                line("scontrol", "release", job));
    }

    static String submit(List<String> hosts) {
        return line("sbatch", "--nodelist=" + String.join(",", hosts));
    }

    static String line(String... words) {
        return Stream.of(words)
                .map(word -> NEEDS_NO_QUOTES.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
    }
}
