package weir.formats.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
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
    private final char[] buffer = new char[1 << 13];
    private final StringBuilder line = new StringBuilder();
    private int at;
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
        line.setLength(0);
        boolean plain = true;
        int returns = 0;
        while (line.length() <= longestLine && (at < end || fill())) {
            // Locals, and one test for a printable character, since this loop sees every character of every file.
            char[] chars = buffer;
            int limit = end;
            int stop = at;
            for (; stop < limit; stop++) {
                char c = chars[stop];
                if ((char) (c - ' ') > '~' - ' ') {
                    if (c == '\n' || c == '\r') {
                        break;
                    }
                    plain &= c == '\t';
                }
            }
            line.append(chars, at, stop - at);
            at = stop;
            if (at < end) {
                boolean endsALine = !afterReturn || !line.isEmpty();
                afterReturn = buffer[at++] == '\r';
                if (endsALine) {
                    return take(returns, plain, true);
                }
                // A recorded terminal ends its lines with CR CR LF. Without the LF, the further CRs were empty lines.
                returns = afterReturn ? returns + 1 : 0;
            }
        }
        return line.isEmpty() ? null : take(returns, plain, false);
    }

    private String take(int emptyLinesAbove, boolean plain, boolean ended) throws IOException {
        number += emptyLinesAbove + 1;
        whole = ended;
        if (line.length() > longestLine) {
            throw new IOException(
                    "the line is past the limit of " + longestLine + " characters; the rest was not read");
        }
        if (number == 1 && line.indexOf("\0") >= 0) {
            throw new IOException("the file is not text, or is UTF-16 without a byte order mark; save text as UTF-8");
        }
        String text = plain
                ? line.toString()
                : ODD_SPACE.matcher(INVISIBLE.matcher(line).replaceAll("")).replaceAll(" ");
        String stripped = text.stripTrailing();
        trailingBlanks = text.length() - stripped.length();
        return stripped;
    }

    private boolean fill() throws IOException {
        at = 0;
        end = in.read(buffer);
        return end > 0;
    }
}
