package weir.server.report;

import static weir.json.site.ReportWords.hours;
import static weir.json.site.ReportWords.number;
import static weir.json.site.ReportWords.percent;
import static weir.server.report.ReportTable.figures;
import static weir.server.report.ReportTable.words;

import io.quarkus.qute.RawString;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.accounts.Charge;
import weir.formats.export.RangePlot;
import weir.json.accounts.ChargeJson;
import weir.json.accounts.JobAccountJson;
import weir.json.accounts.LossJson;
import weir.json.site.ReportWords;
import weir.json.site.SiteReportJson;
import weir.json.site.SiteReportJson.ReportedFabricJson;
import weir.json.site.SiteReportJson.ReportedJobJson;
import weir.json.site.SumsJson;
import weir.json.site.SumsJson.CauseLossJson;
import weir.server.report.ReportTable.Cell;

/** The parts of the page on what was lost: why, when, where and by whom. */
record LossSections(SiteReportJson report) {
    private static final String UNKNOWN = "unknown";

    ReportSection causes() {
        List<CauseLossJson> causes = report.total().byCause();
        double widest = causes.isEmpty() ? 1 : causes.get(0).gpuHoursLost().most();
        return new ReportSection(
                "GPU-hours lost, by cause",
                causes.isEmpty() ? nothingLost() : "Each lost hour is counted under one cause.",
                ReportTable.of(
                        causes,
                        words(
                                "Cause and remedy",
                                each -> Cell.of(
                                        capitalised(
                                                ReportWords.cause(each.cause()).name()),
                                        ReportWords.cause(each.cause()).remedy())),
                        words("", each -> bar(each.gpuHoursLost(), widest)),
                        figures("GPU-hours lost", each -> Cell.of(range(each.gpuHoursLost()))),
                        figures("Of hours run", each -> Cell.of(share(each.gpuHoursLost(), report.total())))));
    }

    ReportSection weeks() {
        String step = ReportWords.spaced(Wording.word(report.step())).replace("five", "5");
        DateTimeFormatter label = format(
                switch (report.step()) {
                    case FIVE_MINUTES -> "HH:mm";
                    case HOUR -> "EEE HH:mm";
                    case DAY -> "EEE d MMM";
                    case WEEK -> report.timeline().size() > 54 ? "MMM uuuu" : "d MMM";
                });
        RangePlot plot = new RangePlot(
                "GPU-hours lost over time",
                "GPU-hours lost per " + step
                        + report.timeline().stream()
                                .findFirst()
                                .map(first -> ", from " + ReportWords.minute(first.from()))
                                .orElse(""),
                "watched",
                report.timeline().stream()
                        .map(each -> new RangePlot.Column(
                                label.format(each.from()),
                                each.gpuHoursLost() == null
                                        ? Double.NaN
                                        : each.gpuHoursLost().least(),
                                each.gpuHoursLost() == null
                                        ? Double.NaN
                                        : each.gpuHoursLost().most(),
                                each.watchedShare()))
                        .toList());
        return new ReportSection(
                "GPU-hours lost, by week",
                "Weeks begin on Monday. The first and the last may be short, so compare their shares.",
                report.total().gpuHoursLost() == null ? null : new RawString(plot.svg()),
                sums(
                        withGapsJoined(report.weeks()),
                        "Week",
                        week -> Cell.of(days(week.from(), week.to())),
                        week -> week));
    }

    ReportSection fabrics() {
        return new ReportSection(
                "GPU-hours lost, by fabric",
                "A job that uses two fabrics is counted on both.",
                sums(report.fabrics(), "Fabric", each -> Cell.of(each.fabric()), ReportedFabricJson::total));
    }

    ReportSection jobs() {
        List<ReportedJobJson> worst = report.jobs().worst();
        return new ReportSection(
                "The jobs that lost most",
                worst.isEmpty()
                        ? nothingLost()
                        : "Stretch is how many times longer a job's communication took than on a free network. The hours"
                                + " lost are those within the period; stretch and cause are of the whole run.",
                ReportTable.of(
                        worst,
                        words(
                                "Job",
                                each -> Cell.of(
                                        joined(" ", each.job().id(), each.job().name()),
                                        joined(
                                                ", ",
                                                each.job().user(),
                                                each.job().account(),
                                                report.fabrics().size() > 1
                                                        ? each.job().fabric()
                                                        : ""))),
                        figures(
                                "GPUs",
                                each -> Cell.of(
                                        each.job().gpus() == null
                                                ? UNKNOWN
                                                : number(each.job().gpus()))),
                        figures("Stretch", each -> Cell.of(stretch(each.job().stretch()))),
                        figures("GPU-hours lost", each -> Cell.of(range(each.gpuHoursLost()))),
                        words("Main cause", each -> mainCause(each.job()))));
    }

    private String nothingLost() {
        return report.total().gpuHoursLost() == null ? "Unknown: no job could be judged." : "No job lost any time.";
    }

    private static <T> ReportTable sums(
            List<T> items, String heading, Function<T, Cell> name, Function<T, SumsJson> sums) {
        return ReportTable.of(
                items,
                words(heading, name),
                figures("Watched", sums.andThen(each -> Cell.of(percent(each.watchedShare())))),
                figures(
                        "GPU-hours run",
                        sums.andThen(
                                each -> Cell.of(each.watchedSeconds() == 0 ? UNKNOWN : hours(each.gpuHoursRun())))),
                figures("GPU-hours lost", sums.andThen(each -> Cell.of(range(each.gpuHoursLost())))),
                figures("Of hours run", sums.andThen(each -> Cell.of(share(each.gpuHoursLost(), each)))),
                words(
                        "Largest cause",
                        sums.andThen(each -> Cell.of(each.byCause().stream()
                                .findFirst()
                                .map(cause -> capitalised(
                                        ReportWords.cause(cause.cause()).name()))
                                .orElse("")))));
    }

    /** Weeks in a row that nobody watched take one line. */
    private static List<SumsJson> withGapsJoined(List<SumsJson> weeks) {
        List<SumsJson> lines = new ArrayList<>();
        for (SumsJson week : weeks) {
            boolean joins = week.watchedSeconds() == 0
                    && !lines.isEmpty()
                    && lines.get(lines.size() - 1).watchedSeconds() == 0;
            lines.add(
                    joins
                            ? new SumsJson(
                                    lines.remove(lines.size() - 1).from(), week.to(), 0, 0, 0, 0, null, List.of())
                            : week);
        }
        return lines;
    }

    private static String days(Instant from, Instant to) {
        Instant last = to.minusNanos(1);
        DateTimeFormatter whole = format("d MMM uuuu");
        if (whole.format(from).equals(whole.format(last))) {
            return whole.format(from);
        }
        boolean oneYear = from.atZone(ZoneOffset.UTC).getYear()
                == last.atZone(ZoneOffset.UTC).getYear();
        return (oneYear ? format("d MMM") : whole).format(from) + " to " + whole.format(last);
    }

    private static Cell mainCause(JobAccountJson job) {
        ChargeJson cause = job.mainCause();
        return Cell.of(
                capitalised(ReportWords.cause(cause == null ? Charge.SLIGHT_WAITING : cause.kind())
                        .name()),
                cause == null || cause.place() == null ? "" : cause.title());
    }

    private static Cell bar(LossJson loss, double widest) {
        return new Cell(
                "",
                "",
                "",
                new ReportTable.Bar(
                        Math.round(1000 * loss.least() / widest),
                        Math.max(3, Math.round(1000 * loss.most() / widest))));
    }

    static String range(@Nullable LossJson loss) {
        return loss == null ? UNKNOWN : hours(loss.least(), loss.most());
    }

    static String share(@Nullable LossJson loss, SumsJson of) {
        return loss == null || of.gpuHoursJudged() == 0
                ? UNKNOWN
                : percent(loss.least() / of.gpuHoursJudged(), loss.most() / of.gpuHoursJudged());
    }

    static String stretch(@Nullable Double factor) {
        return factor == null ? UNKNOWN : String.format(Locale.ROOT, "%.2f×", factor);
    }

    static String capitalised(String words) {
        return words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    static String joined(String separator, @Nullable String... parts) {
        return Stream.of(parts).filter(part -> part != null && !part.isEmpty()).collect(Collectors.joining(separator));
    }

    private static DateTimeFormatter format(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
    }
}
