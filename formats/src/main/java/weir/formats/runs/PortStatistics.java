package weir.formats.runs;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Provenance;
import weir.formats.draft.Draft;
import weir.formats.input.Separator;
import weir.formats.input.Timestamps;
import weir.formats.input.WarningLog;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;
import weir.formats.sheets.Numbers;

/** Rows of {@code time,node,port,bytes,stall,packets,ecn}. All such files of one read are one run. */
public final class PortStatistics implements TextFormat {
    private static final long LATEST_NANOS = 4_000_000_000_000_000_000L;

    private final Notes notes = new Notes();
    private @Nullable Samples samples;

    @Override
    public String name() {
        return "port statistics";
    }

    @Override
    public boolean startsAt(String line, Place place) {
        notes.see(line, place);
        return StatisticsColumns.of(line).isPresent();
    }

    @Override
    public Section open(Place place) {
        if (samples == null) {
            samples = new Samples(place.file().name(), place.draft().room());
        }
        place.draft().restsOn(Provenance.SIMULATED);
        return new Rows(place, samples);
    }

    @Override
    public void finish(Draft draft) {
        if (samples != null) {
            draft.counters().add(samples.settle(draft.problems()));
        }
    }

    private final class Rows implements Section {
        private final Place place;
        private final Samples into;
        private @Nullable StatisticsColumns columns;
        private Numbers numbers = new Numbers(Separator.COMMA);
        private double timeUnit;
        private double stallUnit;

        Rows(Place place, Samples into) {
            this.place = place;
            this.into = into;
        }

        @Override
        public boolean read(String line) {
            Optional<StatisticsColumns> headings = StatisticsColumns.of(line);
            if (headings.isPresent()) {
                adopt(headings.get());
                return true;
            }
            if (columns == null || notes.see(line, place)) {
                return true;
            }
            List<String> cells = RunCells.split(line, columns.separator());
            if (cells.stream().allMatch(String::isEmpty)) {
                return true;
            }
            if (cells.size() == 1) {
                return false;
            }
            take(cells, columns);
            return true;
        }

        private void adopt(StatisticsColumns found) {
            columns = found;
            numbers = new Numbers(Objects.requireNonNullElse(found.separator(), Separator.COMMA));
            int stall = found.stall();
            timeUnit = unitOf(found, found.time()).orElse(1.0);
            Optional<Double> stated = unitOf(found, stall);
            stallUnit = stated.orElse(timeUnit);
            if (found.says(stall, "%", "percent", "pct", "share", "fraction", "ratio")) {
                stallUnit = found.says(stall, "%", "percent", "pct") ? 0.01 : 1;
                into.stallIs(Samples.Stall.SHARE);
            } else if (found.says(stall, "bytes")) {
                stallUnit = 1;
                into.stallIs(Samples.Stall.BYTES);
            } else if (stated.isPresent()) {
                into.stallIs(Samples.Stall.NANOS);
            } else {
                into.stallMayBeShare(stallUnit);
            }
            if (found.says(found.bytes(), "total", "cumulative", "delta")) {
                into.cumulative(!found.says(found.bytes(), "delta"));
            }
        }

        private Optional<Double> unitOf(StatisticsColumns found, int column) {
            if (!found.says(column, "cycle", "cycles")) {
                return found.nanosPerUnit(column);
            }
            return notes.get("cycle", place, RunCells::nanos).or(() -> {
                place.warn("a cycle is taken as 1 ns; above the headings, add a line such as '# cycle: 0.8 ns'");
                return Optional.of(1.0);
            });
        }

        private void take(List<String> cells, StatisticsColumns at) {
            if (cells.size()
                            <= IntStream.of(at.time(), at.node(), at.port(), at.bytes())
                                    .max()
                                    .orElseThrow()
                    || cells.stream().skip(at.headings().size()).anyMatch(cell -> !cell.isEmpty())
                    || cells.get(at.node()).isEmpty()
                    || (place.mayBeCut() && cells.size() < at.headings().size())) {
                throw new IllegalArgumentException("the row does not fit its headings");
            }
            numbers.learnFrom(cell(cells, at.stall()));
            place.draft().sheets().countRow(place.file().name());
            into.add(
                    RunCells.node(cells.get(at.node())),
                    RunCells.port(cells.get(at.port())),
                    new Samples.Sample(
                            nanos(cells.get(at.time())),
                            amount(cells.get(at.bytes())),
                            amountIfAny(cells, at.stall()) * stallUnit,
                            amountIfAny(cells, at.packets()),
                            amountIfAny(cells, at.ecn())));
        }

        private static String cell(List<String> cells, int column) {
            return column < 0 || column >= cells.size() ? "" : cells.get(column);
        }

        private double amountIfAny(List<String> cells, int column) {
            String cell = cell(cells, column);
            return cell.isEmpty() ? Double.NaN : amount(cell);
        }

        private long nanos(String cell) {
            if (cell.indexOf(':') >= 0) {
                return Timestamps.ofLine(cell)
                        .orElseThrow(() -> new IllegalArgumentException(WarningLog.quote(cell) + " is not a time"));
            }
            double value = amount(cell);
            if (value * timeUnit > LATEST_NANOS) {
                throw new IllegalArgumentException(WarningLog.quote(cell) + " is too late a time");
            }
            // A double has too few digits for nanoseconds since 1970.
            BigDecimal exact = value > 1e6 && cell.matches("\\d++(?:\\.\\d++)?")
                    ? new BigDecimal(cell)
                    : BigDecimal.valueOf(value);
            return exact.multiply(BigDecimal.valueOf(timeUnit))
                    .setScale(0, RoundingMode.HALF_UP)
                    .longValue();
        }

        private double amount(String cell) {
            numbers.learnFrom(cell);
            double value = numbers.parse(cell);
            if (!(value >= 0 && value < 1e19)) {
                throw new IllegalArgumentException(WarningLog.quote(cell) + " is negative or too large");
            }
            return value;
        }

        @Override
        public void close() {
            notes.get("values", place, text -> switch (text.toLowerCase(Locale.ROOT)
                            .replace('-', ' ')) {
                        case "cumulative" -> true;
                        case "per interval" -> false;
                        default -> throw new IllegalArgumentException("write 'cumulative' or 'per interval'");
                    })
                    .ifPresent(into::cumulative);
        }
    }
}
