package weir.guard;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import weir.fabric.PortId;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.ingest.managers.OpenSmProcess;
import weir.ingest.tools.Subnet;

/** The links that an operator wants free of routes. Each is an empty file in the guard's folder, and outlasts it. */
public final class DrainedLinks {
    private static final String PREFIX = "drain-";
    private static final Duration PAUSE = Duration.ofMillis(500);

    private final Path lftsFile;

    DrainedLinks(Path lftsFile) {
        this.lftsFile = lftsFile;
    }

    /** Those of an OpenSM that reads a table file. */
    public static DrainedLinks of(OpenSmProcess openSm) {
        return new DrainedLinks(Objects.requireNonNull(openSm.lftsFile()));
    }

    /** Those beside which a guard runs. */
    public static List<OpenSmProcess> guarded(List<OpenSmProcess> openSms) throws IOException {
        List<OpenSmProcess> guarded = new ArrayList<>();
        for (OpenSmProcess openSm : openSms) {
            Path file = openSm.lftsFile();
            if (file != null && TableFile.isClaimed(file)) {
                guarded.add(openSm);
            }
        }
        return guarded;
    }

    /**
     * Asks the guard to route around a link, and waits until the switches show that it has.
     *
     * @return why it has not; the request is then withdrawn
     */
    public Optional<String> drain(PortId port, Subnet subnet, Duration patience)
            throws IOException, SourceException, InterruptedException {
        Topology topology = subnet.cables().topology();
        int link = topology.link(port);
        if (link == Topology.ABSENT || !topology.isTrunk(link)) {
            throw new UnusableInputException("No link between switches is up at " + port + ".");
        }
        List<PortId> all = Stream.concat(ports().stream(), Stream.of(port)).toList();
        if (without(topology, all).link(port) != Topology.ABSENT) {
            return Optional.of("without it the fabric would be split");
        }
        Files.write(marker(port), new byte[0]);
        long endNanos = System.nanoTime() + patience.toNanos();
        do {
            Thread.sleep(PAUSE.toMillis());
            ForwardingTables held = subnet.tables(topology);
            if (Subnet.unread(topology, held).isEmpty() && !new PortRoutes(topology, held).cross(port)) {
                return Optional.empty();
            }
        } while (System.nanoTime() - endNanos < 0);
        Files.deleteIfExists(marker(port));
        return Optional.of("routes still cross it after " + patience.toSeconds() + " s. The guard's log says why");
    }

    /** Returns whether it was drained under that name. */
    public boolean undrain(PortId port) throws IOException {
        return Files.deleteIfExists(marker(port));
    }

    public Set<PortId> ports() throws IOException {
        if (!Files.isDirectory(TableFile.folderOf(lftsFile))) {
            return Set.of();
        }
        try (Stream<Path> files = Files.list(TableFile.folderOf(lftsFile))) {
            return files.map(file -> String.valueOf(file.getFileName()))
                    .filter(name -> name.matches(PREFIX + "0x\\p{XDigit}{16}-\\d{1,3}"))
                    .map(name -> PortId.parse(name.substring(PREFIX.length()).replace('-', '/')))
                    .collect(Collectors.toCollection(TreeSet::new));
        }
    }

    /** The topology without the links between switches at these ports, but for those that keep it in one piece. */
    static Topology without(Topology topology, Collection<PortId> ports) {
        Topology left = topology;
        for (PortId port : ports) {
            int link = left.link(port);
            if (link != Topology.ABSENT
                    && left.isTrunk(link)
                    && !left.switches().isBridge(link)) {
                left = left.without(List.of(port));
            }
        }
        return left;
    }

    private Path marker(PortId port) {
        return TableFile.folderOf(lftsFile).resolve(PREFIX + port.guid() + "-" + port.port());
    }
}
