package weir.formats.counters;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.topology.NodeKind;
import weir.formats.cables.LinkLine;
import weir.formats.draft.PortAddress;
import weir.formats.draft.PortListing;
import weir.formats.draft.PortValues;
import weir.formats.input.WarningLog;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads {@code ibqueryerrors}, with {@code --data}, {@code --counters}, {@code --details} and {@code -r}. It prints
 * only what is above a threshold and not suppressed, so what it leaves out is unknown unless its summary vouches for it.
 */
public final class Ibqueryerrors implements TextFormat.Section {
    public static final TextFormat FORMAT =
            new LineFormat("ibqueryerrors", Ibqueryerrors::startsAt, Ibqueryerrors::new);

    private static final Pattern HEADING =
            Pattern.compile("(Errors|Data Counters) for\\s++(0[xX]\\p{XDigit}{1,16}\\s++)?\"(.*)\"");
    private static final Pattern ROW =
            Pattern.compile("GUID\\s++(0[xX]\\p{XDigit}{1,16})\\s++port\\s++(ALL|\\d{1,3}):(.*)");
    private static final String NO_PATHS = "Query SA failed:";
    private static final String LINK = "Link info:";

    private final Place place;
    private final PortValues values = new PortValues();
    private final PortListing links;
    private String name = "";
    private @Nullable NodeKind kind;
    private boolean printsNodeGuids;
    private @Nullable PortAddress lastPort;
    private @Nullable ErrorRun run;

    /** The last line of a run that has had no summary yet, else 0. */
    private int unfinishedLine;

    private Ibqueryerrors(Place place) {
        this.place = place;
        this.links = place.draft().topology().listing(place::warnAt);
    }

    private static boolean startsAt(String line, Place place) {
        String text = line.strip();
        return text.startsWith(NO_PATHS)
                || Stream.of(HEADING, ROW, ErrorRun.NODES, ErrorRun.FAILED_QUERY)
                        .anyMatch(pattern -> pattern.matcher(text).matches());
    }

    @Override
    public boolean read(String line) {
        String text = line.strip();
        Matcher row = ROW.matcher(text);
        Matcher heading = HEADING.matcher(text);
        Matcher failure = ErrorRun.FAILED_QUERY.matcher(text);
        if (row.matches()) {
            readRow(row);
        } else if (heading.matches()) {
            unfinishedLine = place.line();
            printsNodeGuids = !heading.group(1).equals("Errors");
            kind = heading.group(2) == null ? NodeKind.ADAPTER : null;
            name = heading.group(3);
            lastPort = null;
        } else if (text.startsWith(LINK)) {
            return readLink(text.substring(LINK.length()));
        } else if (text.startsWith("##")) {
            readSummary(text);
        } else if (failure.matches()) {
            run(false).noteFailure(Integer.parseInt(failure.group(1)));
            return false;
        } else if (text.startsWith(NO_PATHS)) {
            place.warn("this run of ibqueryerrors measured nothing; try --skip-sl: " + WarningLog.quote(text));
        } else {
            return false;
        }
        return true;
    }

    private ErrorRun run(boolean inSummary) {
        if (run == null || !run.goesOn(inSummary)) {
            run = new ErrorRun(place);
        }
        return run;
    }

    private void readSummary(String text) {
        boolean starts = ErrorRun.NODES.matcher(text).matches();
        unfinishedLine = starts ? 0 : unfinishedLine;
        if (starts && printsNodeGuids) {
            // A run for data counters has not looked at errors.
            run(false).looksAtNothing();
            printsNodeGuids = false;
        }
        if (starts || (run != null && run.goesOn(true))) {
            run(!starts).readSummary(text);
        }
    }

    private void readRow(Matcher row) {
        unfinishedLine = place.line();
        lastPort = null;
        if (row.group(2).equals("ALL") || row.group(2).equals("255")) {
            kind = NodeKind.SWITCH;
            return;
        }
        PortAddress port = new PortAddress(Guid.parse(row.group(1)), null, Integer.parseInt(row.group(2)));
        lastPort = port;
        values.clear();
        boolean whole = ErrorRow.read(row.group(3), values);
        if (printsNodeGuids) {
            place.counters().add(port, place.line(), values);
        } else {
            run = run(false).lists(port) ? null : run;
            run(false).add(port, values, whole);
        }
        if (!whole) {
            place.warn("the counters of " + port + " are damaged or cut; those before the damage are kept");
        }
    }

    private boolean readLink(String text) {
        LinkLine link = LinkLine.parse(text).orElse(null);
        if (link == null || lastPort == null || lastPort.port() != link.port()) {
            return false;
        }
        Guid guid = lastPort.guid();
        link.addTo(links, place, kind, printsNodeGuids ? guid : null, printsNodeGuids ? null : guid, name);
        return true;
    }

    @Override
    public void close() {
        if (unfinishedLine > 0) {
            place.warnAt(unfinishedLine, "this run of ibqueryerrors has no summary, so it may lack ports with errors");
        }
    }
}
