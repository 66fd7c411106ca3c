package weir.formats.slurm;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** What a column means to Weir, and the headings under which Slurm prints it, the best first. */
enum Column {
    ID("JOBID", "STEPID", "JOBIDRAW"),
    CLUSTER("CLUSTER"),
    NAME("JOBNAME", "NAME"),
    USER("USER", "USERNAME"),
    STATE("STATE", "JOBSTATE", "ST", "STATECOMPACT", "STATUS"),
    HOSTS("NODELIST", "NODELIST(REASON)", "REASONLIST", "HOSTNAMES"),
    HOST_COUNT("NNODES", "NODES", "NUMNODES"),
    START("START", "STARTTIME"),
    END("END", "ENDTIME"),
    ELAPSED("ELAPSEDRAW", "ELAPSED"),
    // From here on, none says when or where a job ran.
    ACCOUNT("ACCOUNT"),
    RAW_ID("JOBIDRAW"),
    TRES("ALLOCTRES", "TRESALLOC", "ALLOCGRES", "TRES"),
    TRES_PER_NODE("TRESPERNODE", "GRES"),
    OTHER;

    private final String headings;

    Column(String... headings) {
        this.headings = String.join(" ", headings);
    }

    /** Whether a row that lacks it at its end is still whole. */
    boolean isExtra() {
        return compareTo(ACCOUNT) >= 0;
    }

    /** The meaning of each heading. No meaning but {@link #OTHER} is given twice. */
    static List<Column> of(List<String> headings) {
        List<String> plain = headings.stream()
                .map(heading -> heading.toUpperCase(Locale.ROOT)
                        .replaceAll("[ _-]", "")
                        .replaceFirst("^NODELIST\\(.*", "NODELIST(REASON)"))
                .toList();
        List<Column> columns = new ArrayList<>(Collections.nCopies(headings.size(), OTHER));
        for (Column column : values()) {
            Arrays.stream(column.headings.split(" "))
                    .mapToInt(plain::indexOf)
                    .filter(index -> index >= 0 && columns.get(index) == OTHER)
                    .findFirst()
                    .ifPresent(index -> columns.set(index, column));
        }
        return List.copyOf(columns);
    }
}
