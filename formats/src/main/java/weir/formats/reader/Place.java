package weir.formats.reader;

import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.formats.draft.CounterLog;
import weir.formats.draft.Draft;
import weir.formats.input.InputFile;
import weir.formats.input.TextLines;
import weir.formats.input.Timestamps;

/** Where a reader stands in its file, and its way to the drafts and to warnings. */
public final class Place {
    private static final Pattern DAY = Pattern.compile("(?<![0-9A-Za-z])(20\\d\\d)-?(\\d\\d)-?(\\d\\d)(?![0-9A-Za-z])");

    private final InputFile file;
    private final Draft draft;
    private @Nullable TextLines lines;
    private String command = "";
    private String prompt = "";
    private @Nullable Long namedNanos;
    private @Nullable CounterLog counters;

    public Place(InputFile file, Draft draft) {
        this.file = file;
        this.draft = draft;
    }

    public InputFile file() {
        return file;
    }

    public Draft draft() {
        return draft;
    }

    /** The current line, from 1. */
    public int line() {
        return lines == null ? 0 : lines.number();
    }

    /** Whether the current line is the last and lacks its line end, so that a number at its end may have lost digits. */
    public boolean mayBeCut() {
        return lines != null && !lines.isWhole();
    }

    /** How many the current line had. */
    public int trailingBlanks() {
        return lines == null ? 0 : lines.trailingBlanks();
    }

    /** What was typed at the last shell prompt; empty if there was none. */
    public String command() {
        return command;
    }

    /** That prompt itself, such as {@code root@gpu-001:~#}. */
    public String prompt() {
        return prompt;
    }

    /**
     * When signals at this line were read: at the time stated above, else at that in the name of the file or its folder,
     * where a day will do.
     */
    public long readNanos() {
        if (namedNanos == null) {
            String folder = file.folder().substring(file.folder().lastIndexOf('/') + 1);
            namedNanos = Stream.of(file.baseName(), folder)
                    .flatMap(name -> Stream.of(name, DAY.matcher(name).replaceFirst("$1$2$3T0000")))
                    .flatMapToLong(name -> Timestamps.inName(name).stream())
                    .findFirst()
                    .orElse(PortDiagnostics.UNDATED);
        }
        return counters().time().orElse(namedNanos);
    }

    /** Takes this file's counters. */
    public CounterLog counters() {
        if (counters == null) {
            counters = draft.counters().logFor(file);
        }
        return counters;
    }

    public void warn(String message) {
        warnAt(line(), message);
    }

    public void warnAt(int atLine, String message) {
        draft.problems().add(file.name(), atLine, message);
    }

    void follow(TextLines text) {
        lines = text;
    }

    void typed(String shown, String text) {
        prompt = shown;
        command = text;
    }
}
