package weir.cli.output;

/** How a command ended. Scripts rely on these. */
public final class ExitStatus {
    public static final int DONE = 0;
    public static final int FAILED = 1;
    /** Wrong usage, or input that cannot be used. */
    public static final int UNUSABLE = 2;
    /** The tables leave a host unreachable, or have a credit loop; or a host should take no job. */
    public static final int UNSAFE = 3;
    /** What a shell reports after Ctrl-C. */
    public static final int CANCELLED = 130;

    private ExitStatus() {}
}
