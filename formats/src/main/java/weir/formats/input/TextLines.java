package weir.formats.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/**
 * The one place where bytes become text and lines. It ends lines at LF, CRLF or CR, and removes terminal escapes, odd
 * spaces and trailing blanks.
 */
public final class TextLines {
    /** Stands for bytes that are not UTF-8. */
    public static final String UNDECODED = "\uFFFD";

    private static final Pattern INVISIBLE = Pattern.compile(
            "\\e\\[[0-?]*+[ -/]*+[@-~]" // colours and cursor moves
                    + "|\\e\\][^\\a\\e]*+(?:\\a|\\e\\\\)" // window titles
                    + "|\\e\\(B|[\\x00-\\x08\\x0B-\\x1F\\x7F\\uFEFF\\u200B]");
    private static final Pattern ODD_SPACE = Pattern.compile("[\\u00A0\\u2000-\\u200A\\u202F]");

    private final Reader in;
    private final int longestLine;
    private char[] buffer = new char[1 << 13];
    private int start;
    private int end;
    private int number;
    private int trailingBlanks;
    private boolean afterReturn;
    private boolean whole;

    public TextLines(InputStream in, int longestLine) throws IOException {
        this.in = decode(in);
        this.longestLine = longestLine;
    }

    /** UTF-8, unless a byte order mark says UTF-16. */
    public static Reader decode(InputStream in) throws IOException {
        BOMInputStream marked = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        return new InputStreamReader(marked, Objects.requireNonNullElse(marked.getBOMCharsetName(), "UTF-8"));
    }

    public static String decode(byte[] head) {
        try {
            return IOUtils.toString(decode(new ByteArrayInputStream(head)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The number of the last line given, from 1. */
    public int number() {
        return number;
    }

    /** Whether the last line given had its line end. If not, the file may have been cut within it. */
    public boolean isWhole() {
        return whole;
    }

    /** How many were removed from the last line given. */
    public int trailingBlanks() {
        return trailingBlanks;
    }

    /**
     * The next line, or null at the end.
     *
     * @throws IOException if the line is longer than the limit, or the file is not text
     */
    public @Nullable String next() throws IOException {
        skipFeedAfterReturn();
        boolean plain = true;
        int length = 0;
        do {
            for (int at = start + length; at < end; at++) {
                char c = buffer[at];
                if ((c < ' ' && c != '\t') || c > '~') {
                    if (c == '\n' || c == '\r') {
                        afterReturn = c == '\r';
                        return take(at - start, plain, true);
                    }
                    plain = false;
                }
            }
            length = end - start;
        } while (length <= longestLine && fill());
        return length == 0 ? null : take(length, plain, false);
    }

    /** Also takes CR CR LF as one line end, which is what a recorded terminal session can hold. */
    private void skipFeedAfterReturn() throws IOException {
        if (!afterReturn) {
            return;
        }
        afterReturn = false;
        boolean more = true;
        while (end - start < 2 && more) {
            more = fill();
        }
        if (start < end && buffer[start] == '\n') {
            start++;
        } else if (start + 1 < end && buffer[start] == '\r' && buffer[start + 1] == '\n') {
            start += 2;
        }
    }

    private String take(int length, boolean plain, boolean ended) throws IOException {
        number++;
        if (length > longestLine) {
            throw new IOException(
                    "the line is past the limit of " + longestLine + " characters; the rest was not read");
        }
        String line = new String(buffer, start, length);
        if (number == 1 && line.indexOf(0) >= 0) {
            throw new IOException("the file is not text, or is UTF-16 without a byte order mark; save text as UTF-8");
        }
        start += length + (ended ? 1 : 0);
        whole = ended;
        line = plain
                ? line
                : ODD_SPACE.matcher(INVISIBLE.matcher(line).replaceAll("")).replaceAll(" ");
        String stripped = line.stripTrailing();
        trailingBlanks = line.length() - stripped.length();
        return stripped;
    }

    private boolean fill() throws IOException {
        System.arraycopy(buffer, start, buffer, 0, end - start);
        end -= start;
        start = 0;
        if (end == buffer.length) {
            buffer = Arrays.copyOf(buffer, 2 * end);
        }
        int count = in.read(buffer, end, buffer.length - end);
        end += Math.max(0, count);
        return count >= 0;
    }
}
