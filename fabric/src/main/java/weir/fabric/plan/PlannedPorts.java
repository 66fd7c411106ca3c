package weir.fabric.plan;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.fabric.Guid;
import weir.fabric.PortId;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Node;
import weir.fabric.topology.NodeNames;
import weir.fabric.topology.Port;
import weir.fabric.topology.Topology;

/** Finds the ends of planned cables in one topology. It never guesses: an end that could be two ports is not found. */
public final class PlannedPorts {
    /** Where a planned end is, or why that is not known. */
    public sealed interface Match {}

    /** The port exists, with or without a cable. */
    public record Found(PortId port) implements Match {}

    public record NotFound(String reason) implements Match {}

    private static final Pattern NUMBER = Pattern.compile("(?i)(?:p|port)? ?(\\d{1,3})");
    private static final Pattern CAGE_AND_SPLIT = Pattern.compile("(?i)sw(\\d++)p(\\d++)");
    /** How UFM's NDT files name a port of a director's chip, which calls itself {@code MF0;name:model/L07/U2}. */
    private static final Pattern BLADE_CHIP_PORT = Pattern.compile("(?i)Blade (\\d{1,3})_Port (\\d)/(\\d{1,3})");

    private static final Pattern DEVICE = Pattern.compile("(?i)(.+?)(?:[/: ]p?(\\d))?");

    private final Topology topology;
    private final Hosts hosts;
    private final NodeNames names;

    public PlannedPorts(Topology topology, Hosts hosts) {
        this.topology = topology;
        this.hosts = hosts;
        this.names = new NodeNames(topology);
    }

    public Match resolve(PlannedEnd end) {
        Guid guid = end.guid();
        if (guid != null) {
            return topology.node(guid)
                    .map(node -> onNode(node, end.port()))
                    .or(() -> names.port(guid).map(Found::new))
                    .orElseGet(() -> new NotFound("no node or port has the GUID " + guid));
        }
        List<Node> named = names.named(end.name());
        Matcher blade = BLADE_CHIP_PORT.matcher(end.port());
        if (blade.matches() && !named.isEmpty()) {
            Pattern chip = Pattern.compile(".*/L0*" + Integer.parseInt(blade.group(1)) + "/U" + blade.group(2));
            return only(named.stream().filter(node -> chip.matcher(node.name()).matches()))
                    .map(node -> onNode(node, blade.group(3)))
                    .orElseGet(() -> new NotFound(end.name() + " has no single chip for '" + end.port() + "'"));
        }
        if (named.size() == 1) {
            return onNode(named.get(0), end.port());
        }
        if (named.size() > 1) {
            return new NotFound("'" + end.name() + "' is the name of " + named.size() + " nodes, so give a GUID");
        }
        List<Node> adapters =
                hosts.adaptersOf(end.name()).stream().map(topology::node).toList();
        return adapters.isEmpty()
                ? new NotFound("no node or host is named '" + end.name() + "'")
                : onHost(adapters, end);
    }

    private static Match onHost(List<Node> adapters, PlannedEnd end) {
        Matcher number = NUMBER.matcher(end.port());
        Matcher device = DEVICE.matcher(end.port());
        Optional<Match> match = Optional.empty();
        if (number.matches()) {
            // NVIDIA's plans count a host's adapters from 1.
            int ordinal = Integer.parseInt(number.group(1));
            match = withDevice(adapters, "mlx5_" + (ordinal - 1))
                    .or(() -> withDevice(adapters, "HCA-" + ordinal))
                    .map(adapter -> onNode(adapter, "1"));
        } else if (device.matches()) {
            match = withDevice(adapters, device.group(1))
                    .map(adapter -> onNode(adapter, Objects.requireNonNullElse(device.group(2), "")));
        }
        return match.orElseGet(() -> adapters.size() == 1
                ? onNode(adapters.get(0), end.port())
                : new NotFound(
                        "'" + end.port() + "' names none of the " + adapters.size() + " adapters of " + end.name()));
    }

    private static Optional<Node> withDevice(List<Node> adapters, String device) {
        String ending = " " + device.toLowerCase(Locale.ROOT);
        return only(adapters.stream()
                .filter(adapter -> (" " + adapter.name().toLowerCase(Locale.ROOT)).endsWith(ending)));
    }

    private static Match onNode(Node node, String port) {
        if (port.isEmpty()) {
            return !node.isSwitch() && node.portCount() <= 1
                    ? new Found(new PortId(node.guid(), 1))
                    : new NotFound(node.displayName() + " has several ports, and the plan names none");
        }
        Matcher number = NUMBER.matcher(port);
        Optional<Integer> found = number.matches()
                ? Optional.of(Integer.parseInt(number.group(1))).filter(value -> hasPort(node, value))
                : labelled(node, port);
        return found.<Match>map(value -> new Found(new PortId(node.guid(), value)))
                .orElseGet(() -> new NotFound(node.displayName() + " has no single port known as '" + port + "'"));
    }

    private static boolean hasPort(Node node, int number) {
        return number >= 1 && number <= PortId.MAX_PORT && (node.portCount() == 0 || number <= node.portCount());
    }

    /** Plans often leave out a label's first part, which is the same for the whole switch. */
    private static Optional<Integer> labelled(Node node, String text) {
        Matcher split = CAGE_AND_SPLIT.matcher(text);
        String label = split.matches() ? split.group(1) + "/" + split.group(2) : text.replaceFirst("(?i)^IB ?", "");
        return withLabel(node, own -> own.equalsIgnoreCase(text))
                .or(() -> withLabel(node, label::equals))
                .or(() -> withLabel(
                        node, own -> own.substring(own.indexOf('/') + 1).equals(label)));
    }

    private static Optional<Integer> withLabel(Node node, Predicate<String> fits) {
        return only(node.ports().stream().filter(port -> port.label() != null && fits.test(port.label())))
                .map(Port::number);
    }

    private static <T> Optional<T> only(Stream<T> candidates) {
        List<T> firstTwo = candidates.limit(2).toList();
        return firstTwo.size() == 1 ? Optional.of(firstTwo.get(0)) : Optional.empty();
    }
}
