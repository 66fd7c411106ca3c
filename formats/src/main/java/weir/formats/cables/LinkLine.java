package weir.formats.cables;

import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.NodeKind;
import weir.formats.draft.ListedPort;
import weir.formats.draft.PortListing;
import weir.formats.reader.Place;

/**
 * A port's line as {@code iblinkinfo} and {@code ibqueryerrors -r} print it: {@code LID port[label] ==(state)==> peer}.
 *
 * @param guid the port's, if the line starts with it
 * @param name the node's, if the line has it
 * @param port 0 where ibdiagnet prints a label in place of the number
 * @param state width, lane speed and port state
 */
public record LinkLine(
        @Nullable Guid guid,
        @Nullable String name,
        int lid,
        int port,
        @Nullable String label,
        String state,
        String peer) {
    private static final String GUID = "0[xX](\\p{XDigit}{1,16})\\s++";
    private static final String PORT = "(\\d{1,5})\\s++([\\w/]{1,40}+)\\s*+\\[([^\\]]{0,20})\\]\\s*+";
    private static final Pattern LINE = Pattern.compile(
            "\\s*+(?:" + GUID + "(?:\"(.{0,300}?)\"\\s++)?)?" + PORT + "==\\s*+\\((.{0,200}?)\\)\\s*+==>\\s*+(.*)");
    private static final Pattern PEER = Pattern.compile("(?:" + GUID + ")?" + PORT + "\"(.*)\"\\s*+(\\([^\"]*+)?");
    private static final Pattern NO_PEER = Pattern.compile("\\[\\s*+\\]\\s*+\"\".*");
    private static final Pattern WIDTH = Pattern.compile("\\s*+(\\d{1,2})[xX]");
    private static final Pattern NUMBER = Pattern.compile("\\d{1,3}");
    private static final Pattern LOGICAL_STATE = Pattern.compile("(?<![A-Za-z])([A-Za-z]++)\\s*+/");
    private static final Pattern WIDER = Pattern.compile("Could be\\s++(\\d{1,2})[xX]");
    private static final Pattern LANE_GBPS = Pattern.compile("(?<![\\d.])(\\d{1,3}(?:\\.\\d{1,6})?)\\s*+Gbps");

    /** Ports offer 8 and 12 lanes, but those take a cable of another kind. */
    private static final int USUAL_LANES = 4;

    /** Versions differ in how many digits of a lane's speed they print. */
    private static final double ROUNDING_GBPS = 0.07;

    public static Optional<LinkLine> parse(String text) {
        Matcher line = LINE.matcher(text);
        if (!text.contains("==>") || !line.matches()) {
            return Optional.empty();
        }
        return Optional.of(new LinkLine(
                guid(line.group(1)),
                line.group(2) == null ? null : line.group(2).stripLeading(),
                Integer.parseInt(line.group(3)),
                number(line.group(4)),
                label(line.group(4), line.group(5)),
                line.group(6),
                line.group(7)));
    }

    /** Adds the port, and its cable if it has one. The arguments are what the lines above say of its node. */
    public void addTo(
            PortListing listing,
            Place place,
            @Nullable NodeKind kind,
            @Nullable Guid owner,
            @Nullable Guid portGuid,
            String nodeName) {
        ListedPort near = new ListedPort(kind, owner, portGuid, lid, port, nodeName, label);
        Matcher far = PEER.matcher(peer);
        if (far.matches() && !(place.mayBeCut() && far.group(6) == null)) {
            ListedPort end = new ListedPort(
                    null,
                    null,
                    guid(far.group(1)),
                    Integer.parseInt(far.group(2)),
                    number(far.group(3)),
                    far.group(5),
                    label(far.group(3), far.group(4)));
            listing.cable(place.line(), near, end, link(Objects.requireNonNullElse(far.group(6), "")));
            return;
        }
        listing.emptyPort(place.line(), near, link(""));
        if (peer.contains("Port not available") || (NO_PEER.matcher(peer).matches() && state.contains("Active"))) {
            place.warn("port " + (port == 0 ? label : port) + " of LID " + lid
                    + " is up, but the scan did not reach its peer");
        } else if (!NO_PEER.matcher(peer).matches() || (place.mayBeCut() && !peer.contains("("))) {
            throw new IllegalArgumentException("the line is damaged or cut, so this port's peer is unknown");
        }
    }

    /** @param note what follows the peer's name, such as {@code (Could be 4X Could be 53.125 Gbps)} */
    private PortListing.Link link(String note) {
        Matcher width = WIDTH.matcher(state);
        Matcher wider = WIDER.matcher(note);
        Matcher logical = LOGICAL_STATE.matcher(state);
        int lanes = width.lookingAt() ? Integer.parseInt(width.group(1)) : 0;
        LinkSpeed speed = speed(state);
        LinkSpeed faster = speed(note);
        return new PortListing.Link(
                new LinkRate(lanes, speed),
                new LinkRate(
                        wider.find() ? Math.max(lanes, Math.min(Integer.parseInt(wider.group(1)), USUAL_LANES)) : lanes,
                        faster != null ? faster : speed),
                logical.find() ? LinkState.named(logical.group(1)).orElse(null) : null);
    }

    private static @Nullable LinkSpeed speed(String text) {
        // FDR10 is printed with the 10.0 Gbps of QDR.
        if (text.contains("FDR10")) {
            return LinkSpeed.FDR10;
        }
        Matcher lane = LANE_GBPS.matcher(text);
        if (!lane.find()) {
            return null;
        }
        double gbps = Double.parseDouble(lane.group(1));
        return Arrays.stream(LinkSpeed.values())
                .filter(speed -> Math.abs(speed.signalGbps() - gbps) < ROUNDING_GBPS)
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Guid guid(@Nullable String hex) {
        return hex == null ? null : Guid.parse(hex);
    }

    private static int number(String port) {
        return NUMBER.matcher(port).matches() ? Integer.parseInt(port) : 0;
    }

    private static @Nullable String label(String port, String inBrackets) {
        if (!NUMBER.matcher(port).matches()) {
            return port;
        }
        return inBrackets.isBlank() ? null : inBrackets.strip();
    }
}
