package weir.server.report;

import io.quarkus.qute.RawString;
import org.jspecify.annotations.Nullable;

/**
 * A part of the page: a heading, a sentence or two, and then what it has to show.
 *
 * @param plot SVG, whose maker has escaped its text
 */
public record ReportSection(
        String title, String lead, @Nullable RawString plot, ReportTable table) {
    ReportSection(String title, String lead, ReportTable table) {
        this(title, lead, null, table);
    }
}
