package weir.formats.cables;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.topology.Cable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.NodeKind;
import weir.fabric.topology.Port;
import weir.formats.draft.NodeDraft;
import weir.formats.draft.TopologyDraft;
import weir.formats.input.WarningLog;
import weir.formats.reader.LineFormat;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/**
 * Reads {@code ibnetdiscover}, plain or grouped by chassis, and ibdiagnet's variant with port labels. Names are not
 * escaped there, so a name runs from the first quote of the comment to the last.
 */
public final class Ibnetdiscover implements TextFormat.Section {
    public static final TextFormat FORMAT =
            new LineFormat("ibnetdiscover", Ibnetdiscover::startsAt, Ibnetdiscover::new);

    private static final Pattern SETTING = Pattern.compile(
            "(vendid|devid|sysimgguid|switchguid|caguid|rtguid)=0x(\\p{XDigit}{1,16})(?:\\((\\p{XDigit}{1,16})\\))?\\s*+(?:#.*)?");
    private static final String ID = "\"([SHR])-(\\p{XDigit}{16})\"";
    private static final Pattern NODE =
            Pattern.compile("(?:Switch|Ca|Rt)\\s*+(\\d{1,3})\\s*+" + ID + "\\s*+(?:#(.*))?");
    private static final Pattern NODE_START = Pattern.compile("(?:Switch|Ca|Rt)\\s*+\\d++\\s*+\"");

    /** Something always follows a LID, so one at the end of a line may have lost digits. */
    private static final Pattern ADDRESS = Pattern.compile("\\blid\\s++(\\d{1,5})(?=\\s)(?:\\s++lmc\\s++(\\d))?");

    private static final Pattern RATE = Pattern.compile("(?<!\\S)\\d{1,2}[xX]\\S*");
    private static final Pattern HEADING = Pattern.compile("Non-Chassis Nodes|Chassis \\d+.*|Hostname: .*");

    private final Place place;
    private final TopologyDraft topology;
    private final Consumer<String> warn;
    private final Map<String, Guid> settings = new HashMap<>();
    private final Map<Guid, String> names = new HashMap<>();
    private final Set<PortId> listed = new HashSet<>();
    private final Set<PortId> reached = new HashSet<>();
    private final Matcher header = NODE.matcher("");
    private final Matcher setting = SETTING.matcher("");
    // The same few thousand endings recur on tens of thousands of lines.
    private final Map<String, Facts> known = new HashMap<>();
    private @Nullable NodeDraft node;
    private NodeKind kind = NodeKind.SWITCH;
    private int lastLine;

    private Ibnetdiscover(Place place) {
        this.place = place;
        this.topology = place.draft().topology();
        this.warn = place::warn;
    }

    private static boolean startsAt(String line, Place place) {
        String text = line.strip();
        return CableLine.parse(text) != null
                || NODE.matcher(text).matches()
                || SETTING.matcher(text).matches();
    }

    @Override
    public boolean read(String line) {
        String text = line.strip();
        CableLine cable = CableLine.parse(text);
        if (cable != null) {
            readCable(cable);
        } else if (header.reset(text).matches()) {
            readNode(header);
        } else if (setting.reset(text).matches()) {
            node = null;
            String value = setting.group(1).equals("switchguid") ? setting.group(3) : setting.group(2);
            if (value != null) {
                settings.put(setting.group(1), Guid.parse(value));
            }
        } else if (NODE_START.matcher(text).lookingAt()) {
            // The cables below are not the last node's.
            node = null;
            throw new IllegalArgumentException("this node's line is damaged or cut, so its cables are left out");
        } else {
            return HEADING.matcher(text).matches();
        }
        lastLine = place.line();
        return true;
    }

    private void readNode(Matcher line) {
        Comment comment = Comment.of(line.group(4));
        kind = NodeKinds.of(line.group(2));
        Guid device = settings.get("devid");
        NodeDraft draft = topology.node(Guid.parse(line.group(3)))
                .kind(kind, warn)
                .portCount(Integer.parseInt(line.group(1)))
                .deviceId(device == null ? 0 : (int) device.value())
                .systemGuid(settings.get("sysimgguid"));
        node = draft;
        Guid portGuid = settings.get("switchguid");
        settings.clear();
        if (place.mayBeCut()
                && !(kind == NodeKind.SWITCH
                        ? comment.after().matches(".* lmc \\d")
                        : line.group().endsWith("\""))) {
            place.warn("the file ends in the middle of this node's line");
            return;
        }
        draft.name(comment.name());
        String other = names.putIfAbsent(draft.guid(), comment.name());
        if (other != null && !other.equals(comment.name())) {
            place.warn(WarningLog.quote(other) + " and " + WarningLog.quote(comment.name()) + " both have the GUID "
                    + draft.guid() + ", and are taken for one node");
        }
        if (kind == NodeKind.SWITCH) {
            draft.port(port(0, portGuid, comment.after(), null), warn);
        }
    }

    private void readCable(CableLine line) {
        if (node == null) {
            throw new IllegalArgumentException("a cable without its node's line above it");
        }
        Comment comment = Comment.of(line.comment());
        LinkRate rate = facts(comment.after()).rate();
        if (place.mayBeCut() && !rate.isKnown()) {
            throw new IllegalArgumentException("the file ends in the middle of a line");
        }
        PortId near = new PortId(node.guid(), line.near().port());
        PortId far = new PortId(line.peer(), line.far().port());
        if (place.mayBeCut() && line.comment().endsWith("FDR")) {
            // It may have been FDR10. The other end's line tells, if there is one.
            rate = new LinkRate(rate.lanes(), null);
        } else if (!rate.isKnown() && !listed.contains(far)) {
            place.warn("the cable at " + near + " has no known width and speed, so its capacity is unknown");
        }
        Cable cable = new Cable(near, far, rate);
        NodeKind farKind = NodeKinds.of(line.peerKind());
        NodeDraft peer = topology.node(far.guid()).kind(farKind, warn).name(comment.name());
        describeEnd(node, kind, line.near(), comment.before());
        describeEnd(peer, farKind, line.far(), comment.after());
        topology.cable(cable, warn);
        listed.add(near);
        reached.add(far);
    }

    /** An adapter's last brackets hold its port GUID. Any others hold the label on the front panel. */
    private void describeEnd(NodeDraft end, NodeKind endKind, CableLine.End given, String address) {
        int number = given.port();
        Guid portGuid = null;
        String label = null;
        for (int i = 0; i < given.notes().size(); i++) {
            String note = given.notes().get(i);
            if (endKind != NodeKind.SWITCH
                    && i == given.notes().size() - 1
                    && given.endsInRoundBrackets()
                    && !note.contains("/")) {
                portGuid = Guid.parse(note);
            } else {
                label = note;
            }
        }
        if (endKind != NodeKind.SWITCH) {
            end.port(port(number, portGuid, address, label), warn);
            return;
        }
        end.port(port(0, null, address, null), warn);
        if (label != null) {
            end.port(port(number, null, "", label), warn);
        }
    }

    @Override
    public void close() {
        reached.removeAll(listed);
        if (!reached.isEmpty()) {
            place.warnAt(
                    lastLine,
                    "the listing seems cut: " + reached.size()
                            + " cables are listed from one end only, such as the one to "
                            + Collections.min(reached));
        } else if (!settings.isEmpty()) {
            place.warnAt(lastLine, "the listing ends in the middle of a node");
        }
    }

    private Port port(int number, @Nullable Guid guid, String text, @Nullable String label) {
        Facts facts = facts(text);
        return new Port(number, guid, facts.lid(), facts.lmc(), label, 0);
    }

    private Facts facts(String text) {
        return known.computeIfAbsent(text, Facts::in);
    }

    /** The comment of a line: a quoted name, and what stands before and after it. */
    private record Comment(String before, String name, String after) {
        static Comment of(@Nullable String comment) {
            String text = Objects.requireNonNullElse(comment, "");
            int first = text.indexOf('"');
            int last = text.lastIndexOf('"');
            return first == last
                    ? new Comment(first < 0 ? text : text.substring(0, first), "", "")
                    : new Comment(text.substring(0, first), text.substring(first + 1, last), text.substring(last + 1));
        }
    }

    /** What a comment says on one side of the name. */
    private record Facts(@Nullable Lid lid, int lmc, LinkRate rate) {
        static Facts in(String text) {
            Matcher rateText = RATE.matcher(text);
            LinkRate rate = rateText.find() ? LinkRate.parse(rateText.group()) : LinkRate.UNKNOWN;
            Matcher address = ADDRESS.matcher(text);
            Lid lid = address.find() ? Lid.ifUnicast(Integer.parseInt(address.group(1))) : null;
            return new Facts(
                    lid, lid == null || address.group(2) == null ? 0 : Integer.parseInt(address.group(2)), rate);
        }
    }
}
