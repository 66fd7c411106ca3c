package weir.server.report;

import static weir.json.site.ReportWords.minute;
import static weir.json.site.ReportWords.number;

import io.quarkus.qute.Engine;
import io.quarkus.qute.HtmlEscaper;
import io.quarkus.qute.RawString;
import io.quarkus.qute.ReflectionValueResolver;
import io.quarkus.qute.Template;
import io.quarkus.qute.Variant;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import weir.fabric.Provenance;
import weir.json.site.ReportWords;
import weir.json.site.SiteReportJson;
import weir.json.site.SumsJson;

/** A report as one file of HTML that needs nothing else. It is made from the JSON alone, so the two always agree. */
public final class ReportPage {
    /** For a server of the page: it may style itself, and do nothing else. */
    public static final String POLICY =
            "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    private static final Template TEMPLATE = Engine.builder()
            .addDefaults()
            .addValueResolver(new ReflectionValueResolver())
            .addResultMapper(new HtmlEscaper(List.of(Variant.TEXT_HTML)))
            .build()
            .parse(resource("report.html"), Variant.forContentType(Variant.TEXT_HTML));

    private static final RawString STYLE = new RawString(resource("report.css"));

    /** One of the large figures at the top. */
    public record Tile(String label, String value, String note) {}

    private ReportPage() {}

    public static String of(SiteReportJson report) {
        LossSections losses = new LossSections(report);
        WorkSections work = new WorkSections(report);
        List<ReportSection> sections = new ArrayList<>(List.of(losses.causes(), losses.weeks()));
        if (report.fabrics().size() > 1) {
            sections.add(losses.fabrics());
        }
        sections.addAll(List.of(losses.jobs(), work.cables(), work.repairs(), work.advice()));
        return TEMPLATE.data("style", STYLE)
                .data(
                        "fabrics",
                        report.fabrics().stream()
                                .map(SiteReportJson.ReportedFabricJson::fabric)
                                .collect(Collectors.joining(", ")))
                .data("period", minute(report.from()) + " to " + minute(report.to()) + " UTC")
                .data("made", minute(report.made()) + " UTC")
                .data("simulated", report.provenance() == Provenance.SIMULATED)
                .data("headline", report.summary().get(0))
                .data(
                        "more",
                        String.join(
                                " ",
                                report.summary().subList(1, report.summary().size())))
                .data("tiles", tiles(report, work))
                .data("sections", sections)
                .data("assumption", report.assumption())
                .data("leftOut", String.join(", ", report.leftOut()))
                .render();
    }

    private static List<Tile> tiles(SiteReportJson report, WorkSections work) {
        SumsJson total = report.total();
        boolean judged = total.gpuHoursLost() != null;
        SiteReportJson.ReportedJobsJson jobs = report.jobs();
        return List.of(
                new Tile(
                        "GPU-hours lost",
                        LossSections.range(total.gpuHoursLost()),
                        judged
                                ? LossSections.share(total.gpuHoursLost(), total) + " of hours run"
                                : "no job could be judged"),
                new Tile(
                        "Jobs slowed",
                        judged ? number(jobs.slowed()) : "unknown",
                        "of " + number(jobs.total()) + " seen"
                                + (jobs.untold() > 0 ? "; " + number(jobs.untold()) + " not judged" : "")),
                new Tile(
                        "Repairs",
                        number(report.repairs().size()),
                        number(work.verified()) + " verified; "
                                + WorkSections.counted(report.cables().open(), "cable") + " open"),
                new Tile(
                        "Period watched",
                        ReportWords.percent(total.watchedShare()),
                        WorkSections.span(Duration.ofSeconds(Math.round(total.watchedSeconds()
                                        / report.fabrics().size())))
                                + (report.fabrics().size() > 1 ? " for each fabric, on average" : " of sweeps")));
    }

    private static String resource(String name) {
        try (InputStream text = Objects.requireNonNull(ReportPage.class.getResourceAsStream(name), name)) {
            return new String(text.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
