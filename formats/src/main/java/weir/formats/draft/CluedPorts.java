package weir.formats.draft;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.counters.SwitchChip;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.input.Timestamps;

/** Finds the port of a topology that a {@link PortClue} means. The command goes before the file's name. It never guesses. */
final class CluedPorts {

    private static final String WAYS = "name the file as in gpu-001_mlx5_0.json, leaf-01_port17.json or"
            + " 0x0002c90300a1b2c0_port17.json, or keep the command line above the output";

    private static final Pattern GUID =
            Pattern.compile("(?<![a-z0-9])(?:0x\\p{XDigit}{12,16}|\\p{XDigit}{16})(?![a-z0-9])");
    private static final Pattern LID =
            Pattern.compile("(?<![a-z0-9])lid[-_]?(?:0x(\\p{XDigit}{1,4})|(\\d{1,5}))(?![a-z0-9])");
    private static final Pattern PORT =
            Pattern.compile("[-_./ ]++(?:port[-_]?(\\d{1,3})|p[-_]?(\\d{1,3}(?:[-_.]\\d(?!\\d)){0,2}+))(?![a-z0-9])");
    private static final Pattern LABEL = Pattern.compile("\\d{1,3}(?:/\\d){0,2}");
    private static final Pattern PUNCTUATION = Pattern.compile("[^a-z0-9]++");
    private static final Pattern MANAGED_SWITCH = Pattern.compile("MF\\d++;([^:]++):.*");
    private static final Pattern DOMAIN = Pattern.compile("^([^. ]++)\\.\\S++");
    private static final Pattern NAME_START = Pattern.compile("^|(?<=[_./ ]|link-)");
    private static final Pattern NAME_END = Pattern.compile("$|(?=[_./ ]|-p(?:ort)?[-_]?\\d|-20\\d\\d)");

    private static final Set<Integer> CAGED_CHIPS =
            Set.of(SwitchChip.idNamed("Quantum-2"), SwitchChip.idNamed("Quantum-3"));
    private static final Set<Integer> CAGED_PORT_COUNTS = Set.of(64, 65, 128, 129, 144, 145);
    private static final Set<Integer> SPLIT_PORT_COUNTS = Set.of(80, 81, 128, 129);

    /** A node, or with a port above 0 one of an adapter's ports, and the text that follows its name. */
    private record Named(PortId owner, String rest) {}

    private final Topology topology;
    private final PortFinder finder;
    private final Map<String, Set<Guid>> byName = new HashMap<>();

    CluedPorts(Topology topology, PortFinder finder) {
        this.topology = topology;
        this.finder = finder;
        for (Node node : topology.nodes()) {
            Matcher managed = MANAGED_SWITCH.matcher(node.name());
            String name = managed.matches() ? managed.group(1) : node.name();
            for (String form : List.of(name, DOMAIN.matcher(name).replaceFirst("$1"))) {
                byName.computeIfAbsent(key(form), first -> new HashSet<>(2)).add(node.guid());
            }
        }
    }

    /** @throws IllegalArgumentException with the reason, if the clue leads to no port or to several */
    PortId find(PortClue clue) {
        String path = clue.path().toLowerCase(Locale.ROOT);
        Named named = ofCommand(clue)
                .or(() -> clue.pathNamesPort() ? addressedIn(path).or(() -> namedIn(path)) : Optional.empty())
                .orElseThrow(() -> new IllegalArgumentException(
                        topology.nodeCount() == 0
                                ? "mlxlink does not say which port it read; give the cables too, and " + WAYS
                                : "mlxlink does not say which port it read, and neither the file's name nor a command"
                                        + " line names a node of the fabric; " + WAYS));
        Guid guid = named.owner().guid();
        Node node = topology.node(guid).orElse(null);
        Matcher inName = PORT.matcher(named.rest());
        boolean isInName = inName.find();
        int port;
        if (isInName && inName.group(1) != null) {
            port = Integer.parseInt(inName.group(1));
        } else if (node == null) {
            throw new IllegalArgumentException("which port of " + guid + " this is cannot be told without the cables");
        } else if (!node.isSwitch()) {
            port = ofAdapter(node, named.owner().port(), isInName ? inName.group(2) : clue.label());
        } else if (!clue.label().isEmpty()) {
            port = ofLabel(node, clue.label());
        } else if (isInName) {
            port = ofLabelInName(node, inName.group(2).replaceAll("[-_.]", "/"));
        } else {
            throw new IllegalArgumentException(
                    "nothing says which port of " + node.displayName() + " this is; " + WAYS);
        }
        if (node != null
                && (port == 0
                        || finder.find(new PortAddress(guid, null, port), null).isEmpty())) {
            throw new IllegalArgumentException(node.displayName() + " has no port " + port);
        }
        return new PortId(guid, port);
    }

    /** An in-band device has a LID in its name. A local one needs its host, from the command line or else the path. */
    private Optional<Named> ofCommand(PortClue clue) {
        String device = clue.device().toLowerCase(Locale.ROOT);
        if (device.isEmpty()) {
            return Optional.empty();
        }
        Stream<String> hosts = clue.host().isEmpty() ? Stream.of(clue.path().split("/", -1)) : Stream.of(clue.host());
        return addressedIn(device)
                .map(found -> new Named(found.owner(), ""))
                .or(() -> hosts.flatMap(
                                host -> nodeNamed(DOMAIN.matcher(host).replaceFirst("$1") + " " + device).stream())
                        .map(node -> new Named(node, ""))
                        .findFirst());
    }

    private Optional<Named> addressedIn(String text) {
        for (Matcher guid = GUID.matcher(text); guid.find(); ) {
            // Sixteen digits may as well be a time in microseconds.
            if (Timestamps.inName(guid.group()).isEmpty()) {
                Guid parsed = Guid.parse(guid.group());
                PortId owner = topology.nodeCount() == 0
                        ? new PortId(parsed, 0)
                        : owner(new PortAddress(parsed, null, 0), parsed.toString());
                return Optional.of(new Named(owner, text.substring(guid.end())));
            }
        }
        Matcher lid = LID.matcher(text);
        if (!lid.find() || topology.nodeCount() == 0) {
            return Optional.empty();
        }
        int number = lid.group(1) != null ? Integer.parseInt(lid.group(1), 16) : Integer.parseInt(lid.group(2));
        return Optional.of(new Named(
                owner(new PortAddress(null, new Lid(number), 0), "LID " + number), text.substring(lid.end())));
    }

    private PortId owner(PortAddress address, String shown) {
        return finder.find(address, null)
                .orElseThrow(() -> new IllegalArgumentException(shown
                        + (finder.isAmbiguous(address) ? " could be several nodes of" : " is not in") + " the fabric"));
    }

    /** The longest stretch between separators that is a node's name. */
    private Optional<Named> namedIn(String path) {
        List<Integer> ends =
                NAME_END.matcher(path).results().map(MatchResult::start).toList();
        Named best = null;
        int longest = 0;
        for (Matcher start = NAME_START.matcher(path); start.find(); ) {
            for (int end : ends) {
                if (end - start.start() > longest) {
                    PortId node = nodeNamed(path.substring(start.start(), end)).orElse(null);
                    if (node != null) {
                        best = new Named(node, path.substring(end));
                        longest = end - start.start();
                    }
                }
            }
        }
        return Optional.ofNullable(best);
    }

    private Optional<PortId> nodeNamed(String name) {
        Set<Guid> nodes = key(name).isEmpty() ? Set.of() : byName.getOrDefault(key(name), Set.of());
        if (nodes.size() > 1) {
            throw new IllegalArgumentException(
                    nodes.size() + " nodes are called '" + name + "'; put the GUID in the file's name");
        }
        return nodes.stream().findFirst().map(guid -> new PortId(guid, 0));
    }

    private int ofAdapter(Node node, int addressed, String label) {
        int[] cabled = topology.links(topology.indexOf(node.guid()))
                .map(topology::portNumber)
                .toArray();
        if (label.matches("\\d{1,3}")) {
            return Integer.parseInt(label);
        }
        // Without -p, mlxlink reads port 1.
        return addressed > 0 ? addressed : cabled.length == 1 ? cabled[0] : 1;
    }

    private static int ofLabelInName(Node node, String label) {
        if (!label.contains("/") && (isCaged(node) || SPLIT_PORT_COUNTS.contains(node.portCount()))) {
            throw new IllegalArgumentException("on " + node.displayName() + ", p" + label
                    + " may be a number on the front panel or a port's own; write port" + label
                    + " for the latter, or p" + label + "-1 for mlxlink's -p " + label + "/1");
        }
        return ofLabel(node, label);
    }

    /** As mlxlink reads its {@code -p}: cage, port and half where a cage holds two ports, and else port and half. */
    private static int ofLabel(Node node, String label) {
        boolean splitReady = SPLIT_PORT_COUNTS.contains(node.portCount());
        OptionalInt port = OptionalInt.empty();
        if (LABEL.matcher(label).matches()) {
            String whole = label.contains("/") ? label : label + "/1";
            if (isCaged(node)) {
                port = PortLabels.ofSwitch("1/" + whole, splitReady);
            } else if (splitReady) {
                port = PortLabels.ofSwitch(whole, true);
            } else if (!label.contains("/")) {
                port = OptionalInt.of(Integer.parseInt(label));
            }
        }
        return port.orElseThrow(() -> new IllegalArgumentException(node.displayName() + " has no port " + label));
    }

    private static boolean isCaged(Node node) {
        return node.deviceId() != 0
                ? CAGED_CHIPS.contains(node.deviceId())
                : CAGED_PORT_COUNTS.contains(node.portCount());
    }

    private static String key(String name) {
        return PUNCTUATION
                .matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(" ")
                .strip();
    }
}
