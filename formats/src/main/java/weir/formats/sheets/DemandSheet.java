package weir.formats.sheets;

import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import weir.formats.draft.SheetsDraft;
import weir.formats.input.WarningLog;

/** {@code source,destination,gbps,job}. The job is optional. */
record DemandSheet(int source, int destination, int numberColumn, double gbpsPerUnit, int job) implements Sheet {
    static final String[] SOURCE = ends("source", "src", "from", "sender");
    static final String[] DESTINATION = ends("destination", "dest", "dst", "to", "target", "receiver");

    private static String[] ends(String... sides) {
        return Stream.of("", "guid", "adapter", "host", "hostname", "node", "name", "rank", "terminal", "id")
                .flatMap(what -> Stream.of(sides).map(side -> side + what))
                .toArray(String[]::new);
    }

    static Optional<Sheet> under(Headings headings) {
        int source = headings.column(SOURCE);
        int destination = headings.column(DESTINATION);
        int rate = source == Headings.ABSENT || destination == Headings.ABSENT
                ? Headings.ABSENT
                : RateUnits.column(headings);
        if (rate == Headings.ABSENT) {
            return Optional.empty();
        }
        OptionalDouble unit = RateUnits.ofHeading(headings, rate);
        if (unit.isEmpty()) {
            headings.doubt(WarningLog.quote(headings.text(rate))
                    + " names no unit of rate, so plain numbers were read as Gb/s");
        }
        int job = headings.column("job", "jobid", "jobname", "workload");
        return Optional.of(new DemandSheet(source, destination, rate, unit.orElse(1), job));
    }

    @Override
    public void read(Row row, SheetsDraft draft) {
        draft.demand()
                .add(row.name(source), row.name(destination), row.gbps(numberColumn, gbpsPerUnit), row.label(job));
    }
}
