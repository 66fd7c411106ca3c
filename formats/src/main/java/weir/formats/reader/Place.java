package weir.formats.reader;

import org.jspecify.annotations.Nullable;
import weir.formats.draft.CounterLog;
import weir.formats.draft.Draft;
import weir.formats.input.InputFile;
import weir.formats.input.TextLines;

/** Where a reader stands in its file, and its way to the drafts and to warnings. */
public final class Place {
    private final InputFile file;
    private final Draft draft;
    private @Nullable TextLines lines;
    private String command = "";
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

    void typed(String text) {
        command = text;
    }
}
