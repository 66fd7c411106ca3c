package weir.formats.export;

import java.util.Locale;
import java.util.regex.Pattern;

/** An SVG document in the making. Text from elsewhere enters only through {@link #text} and the title, as text. */
final class Svg {
    private static final Pattern NOT_IN_XML = Pattern.compile("[\\p{Cc}\\p{Cs}\\uFFFE\\uFFFF]");

    private final StringBuilder body = new StringBuilder();

    @SuppressWarnings("AnnotateFormatMethod")
    void add(String markup, Object... values) {
        body.append(String.format(Locale.ROOT, markup, values)).append('\n');
    }

    void text(double x, double y, String attributes, String text) {
        add("<text x='%.1f' y='%.1f' %s>%s</text>", x, y, attributes, escaped(text));
    }

    String document(String title, int width, int height) {
        return "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='" + width + "' height='" + height
                + "' viewBox='0 0 " + width + " " + height + "' font-family='sans-serif' font-size='12' fill='#222'>\n"
                + "<title>" + escaped(title) + "</title>\n<rect width='100%' height='100%' fill='#fff'/>\n"
                + body + "</svg>\n";
    }

    private static String escaped(String text) {
        return NOT_IN_XML
                .matcher(text)
                .replaceAll("?")
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;");
    }
}
