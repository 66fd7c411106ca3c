package weir.analytics.incidents;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.report.Report;
import weir.fabric.Guid;
import weir.fabric.Names;
import weir.fabric.jobs.Hosts;
import weir.fabric.topology.Topology;

/**
 * The host, switch or adapter that a user has named.
 *
 * @param name as the fabric spells it
 * @param node null for a host
 * @param adapters of a host, as far as they are in the fabric now
 */
public record Equipment(String name, @Nullable Guid node, List<Guid> adapters) {
    private static final int TWINS_NAMED = 4;

    /**
     * @param text a name in any letter case, or a node's GUID
     * @param remembered where incidents have shown, since what is down has left the topology
     * @throws IllegalArgumentException if several nodes have that name
     */
    public static Optional<Equipment> find(String text, Report report, Stream<IncidentPlace> remembered) {
        Topology topology = report.diagnosis().topology();
        Hosts hosts = new Hosts(topology, report.settings().hostRule());
        List<Integer> adapters = hosts.adaptersOf(text);
        if (!adapters.isEmpty()) {
            return Optional.of(new Equipment(
                    hosts.hostOf(adapters.get(0)).orElseThrow(),
                    null,
                    adapters.stream().map(node -> topology.node(node).guid()).toList()));
        }
        Places places = new Places(topology, report.settings().hostRule(), report.faults());
        String wanted = text.matches("(?i)0x[0-9a-f]{1,16}") ? Guid.parse(text).toString() : text;
        return theOnly(
                        wanted,
                        topology.nodes().stream()
                                .map(node -> new Equipment(node.displayName(), node.guid(), List.of())))
                .or(() -> theOnly(
                        wanted,
                        Stream.concat(report.faults().stream().map(fault -> places.at(fault.port())), remembered)
                                .flatMap(Equipment::at)));
    }

    /** In lower case, all that incidents may know it by. */
    public List<String> aliases() {
        return Stream.concat(Stream.of(node == null ? name : node), adapters.stream())
                .map(alias -> alias.toString().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static Optional<Equipment> theOnly(String text, Stream<Equipment> candidates) {
        List<Equipment> found = candidates
                .filter(each ->
                        text.equalsIgnoreCase(each.name) || (each.node != null && text.equals(each.node.toString())))
                .toList();
        List<Guid> nodes = found.stream()
                .flatMap(each -> Stream.ofNullable(each.node))
                .distinct()
                .toList();
        if (nodes.size() > 1) {
            throw new IllegalArgumentException(nodes.size() + " nodes are named '" + text + "'. Give the GUID of one: "
                    + Names.some(nodes, TWINS_NAMED));
        }
        return found.stream().findFirst();
    }

    private static Stream<Equipment> at(IncidentPlace place) {
        return Stream.of(
                        place.host() == null ? null : new Equipment(place.host(), null, List.of()),
                        new Equipment(place.name(), place.port().guid(), List.of()),
                        place.farEnd() == null || place.farName() == null
                                ? null
                                : new Equipment(place.farName(), place.farEnd().guid(), List.of()))
                .flatMap(Stream::ofNullable);
    }
}
