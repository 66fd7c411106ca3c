package weir.analytics.incidents;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding;
import weir.analytics.Finding.Figures;
import weir.analytics.Finding.Severity;
import weir.analytics.Wording;

/** What one sweep shows of one cause: its own symptoms, at least one, and those that it accounts for. */
final class Trouble {
    /** A fault speaks before the congestion that it causes. */
    private static final Comparator<Symptom> MOST_TELLING_FIRST =
            Comparator.comparing(Symptom::isCongestion).thenComparing(Symptom::finding, Finding.BY_HARM.reversed());

    private final List<Symptom> own;
    private final List<Symptom> all;

    Trouble(List<Symptom> own, List<Symptom> explained) {
        this.own = own.stream().sorted(MOST_TELLING_FIRST).toList();
        all = Stream.concat(this.own.stream(), explained.stream()).toList();
    }

    String cause() {
        return own.get(0).cause();
    }

    boolean isOnlyCongestion() {
        return own.get(0).isCongestion();
    }

    /** Many small losses with one cause add up. */
    boolean isLargeLoss() {
        return all.stream().mapToDouble(Symptom::partOfLargeLoss).sum() >= 1;
    }

    List<String> kinds() {
        return own.stream().map(each -> each.finding().kind()).distinct().toList();
    }

    List<IncidentPlace> places() {
        return own.stream().map(Symptom::place).toList();
    }

    /**
     * All its symptoms as one finding.
     *
     * @param lastingLoss whether its loss has been large for long enough to count
     */
    Finding finding(boolean lastingLoss) {
        Finding lead = own.get(0).finding();
        Figures figures = lead.figures();
        boolean critical = lastingLoss
                || all.stream()
                        .anyMatch(each -> !each.isCongestion() && each.finding().severity() == Severity.CRITICAL);
        return new Finding(
                lead.kind(),
                lead.place(),
                critical ? Severity.CRITICAL : Severity.WARNING,
                new Figures(
                        figures.share(),
                        figures.spread(),
                        isOnlyCongestion() ? combine(Figures::lostGbps, Double::sum) : figures.lostGbps(),
                        figures.count(),
                        figures.bitErrorRate(),
                        combine(Figures::stretch, Math::max),
                        combine(Figures::lostGpus, Double::sum)),
                lead.sentence() + theRest(lead.kind()),
                all.stream()
                        .flatMap(each -> each.finding().jobs().stream())
                        .distinct()
                        .sorted()
                        .toList());
    }

    private @Nullable Double combine(Function<Figures, @Nullable Double> figure, BinaryOperator<Double> how) {
        return all.stream()
                .flatMap(each -> Stream.ofNullable(figure.apply(each.finding().figures())))
                .reduce(how)
                .orElse(null);
    }

    private String theRest(String leadKind) {
        long moreLinks =
                all.stream().map(each -> each.place().lowerEnd()).distinct().count() - 1;
        List<String> otherKinds = all.stream()
                .map(each -> each.finding().kind())
                .filter(kind -> !kind.equals(leadKind))
                .distinct()
                .map(kind -> kind.replaceAll("([A-Z])", " $1").toLowerCase(Locale.ROOT))
                .toList();
        List<String> parts = new ArrayList<>();
        if (moreLinks > 0) {
            parts.add("on " + Wording.count(moreLinks, "more link"));
        }
        if (!otherKinds.isEmpty()) {
            parts.add("as " + String.join(" and ", otherKinds));
        }
        return parts.isEmpty() ? "" : " The same cause also shows " + String.join(", and ", parts) + ".";
    }
}
