package weir.ingest.tools;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import weir.fabric.Names;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.Node;

/** Keeps a sweep's problems short enough to read, however much of a fabric is down. */
public final class Sentences {
    private static final int MOST_NAMES = 5;
    private static final int MOST_PROBLEMS = 50;

    private Sentences() {}

    /** The first few names, and how many more there are. */
    public static String list(Collection<?> names) {
        return Names.some(names, MOST_NAMES);
    }

    /** The first problems, and a sentence that counts the rest. */
    public static List<String> capped(List<String> problems) {
        if (problems.size() <= MOST_PROBLEMS) {
            return problems;
        }
        List<String> first = new ArrayList<>(problems.subList(0, MOST_PROBLEMS));
        first.add("Further problems of this sweep: " + (problems.size() - MOST_PROBLEMS) + ".");
        return first;
    }

    /** The failure of a sweep that read no port, with its first problems. */
    public static SourceException nothingRead(List<String> problems) {
        return new SourceException(
                "No port could be read. " + problems.stream().limit(3).collect(Collectors.joining(" ")));
    }

    /** A node by name and GUID, since names are not unique. */
    public static String name(Node node) {
        return node.name().isBlank() ? node.guid().toString() : node.name() + " (" + node.guid() + ")";
    }
}
