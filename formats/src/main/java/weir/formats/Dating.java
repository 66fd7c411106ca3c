package weir.formats;

/**
 * What dates readings whose files state no time.
 *
 * @param fileTimes whether their modification times do; a copy changes those, so only the user can say
 * @param undatedNanos where a single sweep without a time is put
 */
public record Dating(boolean fileTimes, long undatedNanos) {
    /** The time of a sweep that has none: the start of 1970, which nobody takes for a real one. */
    public static final long NO_TIME = 0;

    public static final Dating STATED = new Dating(false, NO_TIME);

    public static final String WAYS =
            "Put each sweep's time in its file's name, as in 20260101T000010Z.perfquery, in its"
                    + " folder's name, or on a line above it, as 'date' prints it. If the files' modification times are right,"
                    + " add --file-times (to an upload, fileTimes=true).";
}
