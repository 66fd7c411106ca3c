package weir.formats.reader;

import weir.formats.draft.Draft;

/** A kind of input. An instance serves one read, so it may remember things from file to file. */
public sealed interface Format permits TextFormat, FileFormat, LastResort {
    /** What users call it, such as the command that prints it. */
    String name();

    /** Called after the last file, for a format whose files make sense only together. */
    default void finish(Draft draft) {}
}
