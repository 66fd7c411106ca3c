package weir.formats.sheets;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.Guid;
import weir.fabric.plan.PlannedCable;
import weir.fabric.plan.PlannedEnd;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.NodeNames;
import weir.formats.draft.SheetsDraft;
import weir.formats.input.WarningLog;

/**
 * A cabling plan, one cable a row. A heading says which end it is about ({@code A-Port}, {@code Remote port}), or
 * stands twice, first for one end and then for the other, as in NVIDIA's point-to-point files. UFM's NDT files say
 * {@code StartDevice} and {@code EndDevice}.
 */
record PlanSheet(End a, End b, int numberColumn, OptionalDouble gbpsPerUnit, int state) implements Sheet {
    private static final String SIDE_A =
            "(?:(?:side|end)?[a1](?:side|end)?|source|src|from|local|near|(?:fields)?start(?=.))";
    private static final String SIDE_B =
            "(?:(?:side|end)?[bz2](?:side|end)?|destination|dest|dst|to|remote|peer|far|target|end(?=.))";
    private static final String DEVICE = "(?:node|device|switch|host|server)";

    private static final Field NAME = new Field("(?:" + DEVICE + "(?:name|desc|description)?|name)", true);
    private static final Field GUID = new Field("(?:" + DEVICE + "|port)?guid", false);
    private static final Field PORT =
            new Field("(?:(?:" + DEVICE + "|hca)?port(?:number|num|no|label)?|hca|interface)", false);
    private static final Field RACK = new Field("(?:rack|cabinet|location|racklocation|devicelocation)", false);
    private static final Field UNIT = new Field("(?:u|ru|rackunit|elevation|uheight)", false);

    private static final Pattern GENERATION =
            Pattern.compile("(?i)(?:(\\d{1,2}) ?x ?)?(FDR10|[SDQFEHNX]DR)[ -]?(\\d{2,3})?(?: ?(\\d{1,2})x)?");
    private static final Pattern DATE =
            Pattern.compile("(?i)\\d{1,2}[-./]\\d{1,2}[-./](?:\\d{4}|0\\d)|\\d{4}-\\d\\d-\\d\\d.*|\\d{5}"
                    + "|(?:\\d{1,2}[-. ]{1,2})?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[-. ]\\d{2,4})?");
    private static final Pattern PORT_TITLE = Pattern.compile("(?i)^(?:IB )?Port ++");
    private static final Pattern SWITCHED_OFF = Pattern.compile("(?i)disabled|no-discover");
    private static final int USUAL_LANES = 4;
    /** No cable has as many Gb/s, and NDT files give Mb/s without saying so. */
    private static final double FEWEST_MBPS = 10_000;

    /** The headings of one fact about an end. */
    private record Field(Pattern ofA, Pattern ofB, Pattern ofEither) {
        /** @param implied whether a side alone, such as {@code From}, heads this fact */
        Field(String words, boolean implied) {
            this(sided(SIDE_A, words, implied), sided(SIDE_B, words, implied), Pattern.compile(words));
        }

        private static Pattern sided(String side, String words, boolean implied) {
            return Pattern.compile(side + words + "|" + words + side + (implied ? "|(?=..)" + side : ""));
        }

        /** The columns for end A and end B. A lone heading without a side is of end A if it stands up to {@code lastOfA}. */
        int[] columns(Headings headings, int lastOfA) {
            int a = headings.columns(ofA).stream().findFirst().orElse(Headings.ABSENT);
            int b = headings.columns(ofB).stream().findFirst().orElse(Headings.ABSENT);
            List<Integer> either = headings.columns(ofEither);
            if (either.isEmpty()) {
                return new int[] {a, b};
            }
            int first = either.get(0);
            int last = either.get(either.size() - 1);
            if (a == Headings.ABSENT && b == Headings.ABSENT && first == last) {
                return first <= lastOfA ? new int[] {first, b} : new int[] {a, first};
            }
            return new int[] {a == Headings.ABSENT ? first : a, b == Headings.ABSENT ? last : b};
        }
    }

    /** The columns of one end. */
    record End(int name, int guid, int port, int rack, int unit) {
        boolean isComplete() {
            return port != Headings.ABSENT && (name != Headings.ABSENT || guid != Headings.ABSENT);
        }

        boolean isGiven(Row row) {
            return !row.text(name).isEmpty() || !row.text(guid).isEmpty();
        }

        PlannedEnd read(Row row) {
            if (DATE.matcher(row.text(port)).matches()) {
                throw new IllegalArgumentException(
                        WarningLog.quote(row.text(port))
                                + " looks like a port's label that a spreadsheet turned into a date; format the column as text");
            }
            String label = PORT_TITLE.matcher(row.label(port)).replaceFirst("");
            if (name == Headings.ABSENT || !row.text(guid).isEmpty()) {
                return new PlannedEnd(row.text(name), row.guid(guid), label, location(row));
            }
            Guid given = NodeNames.asGuid(row.name(name)).orElse(null);
            return new PlannedEnd(given == null ? row.name(name) : "", given, label, location(row));
        }

        private String location(Row row) {
            return Stream.of(titled("rack ", row.text(rack)), titled("U", row.text(unit)))
                    .filter(part -> !part.isEmpty())
                    .collect(Collectors.joining(", "));
        }

        private static String titled(String title, String text) {
            return text.isEmpty()
                            || text.regionMatches(
                                    true, 0, title, 0, title.strip().length())
                    ? text
                    : title + text;
        }
    }

    static Optional<Sheet> under(Headings headings) {
        int[] port = PORT.columns(headings, Integer.MAX_VALUE);
        if (port[0] == Headings.ABSENT || port[1] == Headings.ABSENT) {
            return Optional.empty();
        }
        int[] name = NAME.columns(headings, port[0]);
        int[] guid = GUID.columns(headings, port[0]);
        int[] rack = RACK.columns(headings, port[0]);
        int[] unit = UNIT.columns(headings, port[0]);
        End a = new End(name[0], guid[0], port[0], rack[0], unit[0]);
        End b = new End(name[1], guid[1], port[1], rack[1], unit[1]);
        if (!a.isComplete() || !b.isComplete()) {
            return Optional.empty();
        }
        int rate = RateUnits.column(headings);
        OptionalDouble gbpsPerUnit =
                rate == Headings.ABSENT ? OptionalDouble.empty() : RateUnits.ofHeading(headings, rate);
        return Optional.of(new PlanSheet(a, b, rate, gbpsPerUnit, headings.column("state")));
    }

    @Override
    public void read(Row row, SheetsDraft draft) {
        if (IntStream.rangeClosed(0, state)
                .anyMatch(column -> SWITCHED_OFF.matcher(row.text(column)).matches())) {
            // NDT files list empty ports too, and their tool writes the state of those a few columns early.
            if (a.isGiven(row) && b.isGiven(row)) {
                row.doubt("this cable is planned as switched off, so it is not looked for");
            }
            return;
        }
        LinkRate rate = LinkRate.UNKNOWN;
        double gbps = Double.NaN;
        try {
            LinkRate named = generation(row.text(numberColumn));
            gbps = named.isKnown() || row.text(numberColumn).isEmpty() ? named.gbps() : figure(row);
            rate = named;
        } catch (IllegalArgumentException e) {
            row.doubt(e.getMessage() + "; the cable is kept without a rate");
        }
        draft.add(new PlannedCable(a.read(row), b.read(row), rate, gbps));
    }

    private double figure(Row row) {
        double gbps = row.gbps(numberColumn, gbpsPerUnit.orElse(1));
        if (gbpsPerUnit.isEmpty() && gbps >= FEWEST_MBPS) {
            gbps = row.gbps(numberColumn, 1e-3);
        }
        if (gbps <= 0 || Double.isInfinite(gbps)) {
            throw new IllegalArgumentException(
                    WarningLog.quote(row.text(numberColumn)) + " is not the rate of a cable");
        }
        return gbps;
    }

    /** Reads {@code 2xHDR}, {@code HDR 2x}, {@code HDR100}, or {@code HDR} for four lanes. */
    private static LinkRate generation(String text) {
        Matcher parts = GENERATION.matcher(text);
        if (!parts.matches()) {
            return LinkRate.UNKNOWN;
        }
        LinkSpeed speed = LinkSpeed.named(parts.group(2)).orElseThrow();
        String lanes = parts.group(1) != null ? parts.group(1) : parts.group(4);
        if (lanes != null) {
            return new LinkRate(Integer.parseInt(lanes), speed);
        }
        return new LinkRate(
                parts.group(3) == null
                        ? USUAL_LANES
                        : (int) Math.round(Integer.parseInt(parts.group(3)) / speed.signalGbps()),
                speed);
    }
}
