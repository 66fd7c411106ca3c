package weir.store;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A block's cells less a baseline's, each column in the fewest bits that hold all its differences. A column that stands
 * still takes none. The widths are fixed within a column so that SQL can pick out one port, as {@code weir.cell} does.
 *
 * @param widths the bits per cell of each column, 0 to 64
 * @param bytes the columns one after another, as signed numbers with the highest bit first
 */
record Differences(byte[] widths, byte[] bytes) {
    static Differences between(long[] baseline, long[] cells, int columns) {
        int rows = cells.length / columns;
        byte[] widths = new byte[columns];
        long[] words = new long[cells.length + 1];
        int bit = 0;
        for (int column = 0; column < columns; column++) {
            int first = column * rows;
            int width = width(baseline, cells, first, first + rows);
            widths[column] = (byte) width;
            for (int cell = first; width > 0 && cell < first + rows; cell++, bit += width) {
                long leading = (cells[cell] - baseline[cell]) << (Long.SIZE - width);
                int used = bit % Long.SIZE;
                words[bit / Long.SIZE] |= leading >>> used;
                // In two steps, since a shift by 64 is a shift by none.
                words[bit / Long.SIZE + 1] = (leading << 1) << (Long.SIZE - 1 - used);
            }
        }
        int length = (bit + Byte.SIZE - 1) / Byte.SIZE;
        ByteBuffer packed = ByteBuffer.allocate(length + Long.BYTES);
        packed.asLongBuffer().put(words, 0, length / Long.BYTES + 1);
        return new Differences(widths, Arrays.copyOf(packed.array(), length));
    }

    long[] addTo(long[] baseline) {
        int rows = baseline.length / widths.length;
        long[] words = new long[bytes.length / Long.BYTES + 2];
        ByteBuffer.wrap(Arrays.copyOf(bytes, words.length * Long.BYTES))
                .asLongBuffer()
                .get(words);
        long[] cells = baseline.clone();
        int bit = 0;
        for (int column = 0; column < widths.length; column++) {
            int width = widths[column];
            for (int row = 0; width > 0 && row < rows; row++, bit += width) {
                int used = bit % Long.SIZE;
                long leading = (words[bit / Long.SIZE] << used)
                        | ((words[bit / Long.SIZE + 1] >>> 1) >>> (Long.SIZE - 1 - used));
                cells[column * rows + row] += leading >> (Long.SIZE - width);
            }
        }
        return cells;
    }

    private static int width(long[] baseline, long[] cells, int from, int to) {
        // A bit is set wherever a difference's bit is unlike the one below it. The highest such bit is its sign.
        long changes = 0;
        for (int cell = from; cell < to; cell++) {
            long difference = cells[cell] - baseline[cell];
            changes |= difference ^ (difference << 1);
        }
        return Long.SIZE - Long.numberOfLeadingZeros(changes);
    }
}
