package weir.ingest.tools;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.PortId;

/**
 * The local adapter through which a source and its tools reach the fabric. Left to itself, each call of a tool takes
 * whichever port is active then, and that may lie in another fabric. So the first active port that fits is kept for good.
 */
public final class Adapter {
    private static final Pattern NAME = Pattern.compile("(\\w[\\w.:-]*)?");
    private static final Path SYSFS = Path.of("/sys/class/infiniband");
    private static final Path TOOLS_CONFIGURATION = Path.of("/etc/infiniband-diags/ibdiag.conf");

    /** Leaves every choice to the tools. */
    static final Adapter ANY = new Adapter(new LocalPort("", 0), null);

    /**
     * Where subnet management packets (SMI) and all others (GSI) leave. These are one port, except on a multi-plane
     * adapter: that is one device for all planes together, and another with a port for each plane.
     */
    public record Ports(LocalPort smi, LocalPort gsi) {}

    private final LocalPort wanted;
    private final @Nullable Path sysfs;
    private @Nullable Ports kept;

    private Adapter(LocalPort wanted, @Nullable Path sysfs) {
        this.wanted = wanted;
        this.sysfs = sysfs;
    }

    /**
     * @param name either device of a pair, or empty for the tools' configured one, else any
     * @param port 0 for any
     */
    static Adapter of(String name, int port) {
        return of(name, port, SYSFS, TOOLS_CONFIGURATION);
    }

    static Adapter of(String name, int port, Path sysfs, Path toolsConfiguration) {
        LocalPort configured = name.isEmpty() ? configured(toolsConfiguration) : new LocalPort(name, 0);
        if (!NAME.matcher(configured.device()).matches()) {
            throw new IllegalArgumentException(
                    "'" + configured.device() + "' is not an adapter's name, such as mlx5_0");
        }
        if (port < 0 || port > PortId.MAX_PORT) {
            throw new IllegalArgumentException("the adapter's port " + port + " is outside 0 to " + PortId.MAX_PORT);
        }
        return new Adapter(new LocalPort(configured.device(), port > 0 ? port : configured.number()), sysfs);
    }

    public synchronized Ports ports() {
        if (kept != null) {
            return kept;
        }
        List<HostPort> all = sysfs == null ? List.of() : HostPort.all(sysfs);
        List<HostPort> fitting = all.stream()
                .filter(port -> wanted.device().isEmpty() || port.id().device().equals(wanted.device()))
                .filter(port -> wanted.number() == 0 || port.id().number() == wanted.number())
                .sorted(Comparator.comparing((HostPort port) -> !port.isActive())
                        .thenComparing(port -> !port.isUp()))
                .toList();
        for (HostPort port : fitting) {
            Optional<Ports> ports = pair(port, all);
            if (ports.isPresent()) {
                kept = port.isActive() ? ports.get() : null;
                return ports.get();
            }
        }
        return new Ports(wanted, wanted);
    }

    /** The index of the default partition, which agents answer in. The subnet manager may move it at any time. */
    public int partitionIndex(LocalPort port) {
        return sysfs == null ? 0 : HostPort.defaultPartitionIndex(sysfs, port);
    }

    /** The sentence for a program or library that cannot open it, with the remedy. */
    public String cannotOpen(String who) {
        LocalPort port = ports().gsi();
        return who + " cannot open "
                + (port.device().isEmpty() ? "an InfiniBand adapter" : "the adapter " + port.device())
                + (port.number() > 0 ? " at port " + port.number() : "")
                + ". Check that ibstat shows an active InfiniBand port, that the module ib_umad is loaded, and that"
                + " this user may read and write /dev/infiniband/umad*.";
    }

    /** The options that point a tool of infiniband-diags at it. Older ones do not find the other device of a pair. */
    List<String> options(Tool tool) {
        LocalPort port = tool == Tool.PERFQUERY || tool == Tool.SAQUERY ? ports().gsi() : ports().smi();
        List<String> options = new ArrayList<>();
        if (!port.device().isEmpty()) {
            options.addAll(List.of("-C", port.device()));
        }
        if (port.number() > 0) {
            options.addAll(List.of("-P", Integer.toString(port.number())));
        }
        return options;
    }

    /** Pairs by port GUID, as libibumad's umad_get_smi_gsi_pairs does, which older versions lack. */
    private static Optional<Ports> pair(HostPort port, List<HostPort> all) {
        List<HostPort> twins = all.stream()
                .filter(other -> other.guid().equals(port.guid()) && other.takesSmps() != port.takesSmps())
                .sorted(Comparator.comparing(other -> !other.isUp()))
                .toList();
        Optional<LocalPort> twin = twins.stream().findFirst().map(HostPort::id);
        return port.takesSmps()
                ? Optional.of(new Ports(port.id(), twin.orElse(port.id())))
                : twin.map(smi -> new Ports(smi, port.id()));
    }

    private static LocalPort configured(Path file) {
        Properties settings = new Properties();
        try (InputStream in = Files.newInputStream(file)) {
            settings.load(in);
            return new LocalPort(
                    settings.getProperty("CA", "").strip(),
                    Integer.decode(settings.getProperty("Port", "0").strip()));
        } catch (IOException | NumberFormatException passedOverByTheToolsToo) {
            return new LocalPort(settings.getProperty("CA", "").strip(), 0);
        }
    }
}
