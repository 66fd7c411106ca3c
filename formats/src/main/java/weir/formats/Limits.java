package weir.formats;

/**
 * How much one read may unpack and keep.
 *
 * @param unpackedBytes of all compressed files together
 * @param entries files in all folders and archives together
 * @param nesting layers of compression and archive around a file; {@code tar.gz} is two
 * @param heldBytes the memory that what is read may fill
 */
public record Limits(long unpackedBytes, int entries, int nesting, int lineBytes, long heldBytes) {
    public static final Limits DEFAULT = new Limits(8L << 30, 500_000, 6, 1 << 20);

    public Limits(long unpackedBytes, int entries, int nesting, int lineBytes) {
        this(unpackedBytes, entries, nesting, lineBytes, Long.MAX_VALUE);
    }

    public Limits holding(long bytes) {
        return new Limits(unpackedBytes, entries, nesting, lineBytes, bytes);
    }
}
