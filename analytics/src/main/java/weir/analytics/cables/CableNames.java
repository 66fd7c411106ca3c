package weir.analytics.cables;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.analytics.health.CableEnd;
import weir.analytics.health.CableEnds;
import weir.analytics.health.HealthSettings;
import weir.fabric.Names;
import weir.fabric.PortId;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.plan.PlannedEnd;
import weir.fabric.plan.PlannedPorts;
import weir.fabric.sweep.FabricState;
import weir.fabric.topology.NodeNames;
import weir.fabric.topology.Topology;

/**
 * Finds the cable that a person means: by either end, written as a cabling plan may write it, by a node or host that
 * has only one, or by its serial number. It never guesses. A cable that has left the topology is found by its record.
 */
public final class CableNames {
    private static final Pattern BEFORE_THE_PORT = Pattern.compile("\\s*[/:]\\s*|\\s+");
    private static final Pattern GUID_AND_PORT = Pattern.compile("0x\\p{XDigit}{16}/\\d{1,3}");
    private static final int NAMED_IN_A_REFUSAL = 4;

    private final FabricState state;
    private final List<CableRecord> records;
    private final HostRule hostRule;
    private final CableEnds ends;

    public CableNames(FabricState state, HealthSettings settings, List<CableRecord> records) {
        this.state = state;
        this.records = records;
        hostRule = settings.hostRule();
        ends = new CableEnds(state.topology(), settings);
    }

    /**
     * @return its record, which is blank if nothing has happened to it; none if no cable has that name
     * @throws IllegalArgumentException if several have
     */
    public Optional<CableRecord> find(String text) {
        String name = text.strip();
        List<PortId> ports = byGuid(name).map(List::of).orElseGet(() -> portsOf(name));
        if (ports.isEmpty()) {
            ports = Stream.concat(withSerial(name), recorded(name)).toList();
        }
        List<CableRecord> cables = ports.stream()
                .map(this::at)
                .flatMap(Optional::stream)
                .distinct()
                .limit(NAMED_IN_A_REFUSAL + 1)
                .toList();
        if (cables.size() > 1) {
            List<String> some = ports.stream()
                    .distinct()
                    .flatMap(port -> state.topology().node(port.guid()).stream()
                            .map(node -> node.displayName() + "/" + port.port()))
                    .toList();
            throw new IllegalArgumentException(
                    "'" + name + "' has several cables. Name one: " + Names.some(some, NAMED_IN_A_REFUSAL) + ".");
        }
        return cables.stream().findFirst();
    }

    /** The page asks so after every sweep, and this needs no index of names. */
    private Optional<PortId> byGuid(String name) {
        return Optional.of(name)
                .filter(GUID_AND_PORT.asMatchPredicate())
                .map(PortId::parse)
                .filter(port -> state.topology().link(port) != Topology.ABSENT);
    }

    private List<PortId> portsOf(String name) {
        Topology topology = state.topology();
        Hosts hosts = new Hosts(topology, hostRule);
        NodeNames names = new NodeNames(topology);
        List<Integer> nodes = new ArrayList<>();
        names.named(name).forEach(node -> nodes.add(topology.indexOf(node.guid())));
        NodeNames.asGuid(name)
                .map(guid -> names.port(guid).map(PortId::guid).orElse(guid))
                .map(topology::indexOf)
                .filter(node -> node != Topology.ABSENT)
                .ifPresent(nodes::add);
        if (nodes.isEmpty()) {
            nodes.addAll(hosts.adaptersOf(name));
        }
        if (!nodes.isEmpty()) {
            return Stream.concat(
                            nodes.stream().flatMap(node -> topology.links(node).mapToObj(topology::portId)),
                            recordedEnds()
                                    .map(CableEnd::port)
                                    .filter(port -> nodes.contains(topology.indexOf(port.guid()))))
                    .toList();
        }
        PlannedPorts finder = new PlannedPorts(topology, hosts);
        // Names and front-panel labels may hold slashes and blanks themselves, so every way to part them is tried.
        return BEFORE_THE_PORT
                .matcher(name)
                .results()
                .map(gap -> end(name.substring(0, gap.start()), name.substring(gap.end())))
                .map(finder::resolve)
                .flatMap(match -> match instanceof PlannedPorts.Found found ? Stream.of(found.port()) : Stream.empty())
                .toList();
    }

    private static PlannedEnd end(String node, String port) {
        return new PlannedEnd(node, NodeNames.asGuid(node).orElse(null), port, "");
    }

    private Stream<PortId> withSerial(String serial) {
        return state.diagnostics().byPort().entrySet().stream()
                .filter(port -> serial.equalsIgnoreCase(port.getValue().serial()))
                .map(Map.Entry::getKey);
    }

    private Stream<PortId> recorded(String name) {
        return recordedEnds()
                .filter(end -> Stream.of(
                                end.name(),
                                end.name() + "/" + end.port().port(),
                                end.port().toString(),
                                end.serial())
                        .anyMatch(name::equalsIgnoreCase))
                .map(CableEnd::port);
    }

    private Stream<CableEnd> recordedEnds() {
        return records.stream().flatMap(record -> Stream.of(record.end(), record.peer()));
    }

    private Optional<CableRecord> at(PortId port) {
        Optional<CableEnd> far = ends.opposite(port, state.diagnostics());
        return Stream.concat(Stream.of(port), far.stream().map(CableEnd::port))
                .flatMap(end -> records.stream().filter(record -> record.touches(end)))
                .findFirst()
                .or(() -> far.map(other -> CableRecord.blank(ends.at(port, state.diagnostics()), other)));
    }
}
