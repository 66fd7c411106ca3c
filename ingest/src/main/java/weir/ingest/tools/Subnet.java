package weir.ingest.tools;

import static weir.fabric.routing.ForwardingTable.LIDS_PER_BLOCK;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.counters.ReadTime;
import weir.fabric.management.SubnetManager;
import weir.fabric.routing.ForwardingTable;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.sweep.SourceException;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.UnusableInputException;
import weir.formats.dump.Contents;
import weir.formats.dump.Dumps;
import weir.formats.managers.Sminfo;

/** Reads a live subnet's cables, tables and managers with infiniband-diags. Safe for several threads. */
public final class Subnet implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Subnet.class);

    /** How the tools report a query without an answer. They go on, and end with status 0. */
    private static final String UNANSWERED = "bad status";

    private static final Duration CHEAP_READING = Duration.ofSeconds(2);
    private static final String LINEAR_FORWARDING_TABLE = "0x19";
    private static final Pattern LINK_STATE = Pattern.compile("(?m)^LinkState:\\.*(\\w+)");
    private static final Pattern FIRST_BYTE = Pattern.compile("^(\\p{XDigit}{2})\\p{XDigit}{2} ");
    private static final Pattern WAITING_PORT = Pattern.compile(
            "^(0x\\p{XDigit}{16}) \".*\" +\\d+ +(\\d{1,3})\\[[^\\]]*\\] ==\\([^=]*?(Initialize|Armed)/");

    /** @param incomplete some nodes did not answer, and are left out with their cables */
    public record Cables(Topology topology, boolean incomplete) {}

    private final ToolSettings settings;
    private final ToolRunner tools;
    private final Map<Tool, String> lastWarnings = new ConcurrentHashMap<>();

    public Subnet(ToolSettings settings) {
        this.settings = settings;
        tools = new ToolRunner(settings);
    }

    /** How long to leave the switches alone, so that a large fabric is being read at most a fifth of the time. */
    public static Duration restAfter(Duration reading) {
        return reading.minus(CHEAP_READING).multipliedBy(4);
    }

    public Cables cables() throws SourceException, InterruptedException {
        try {
            Path folder = Files.createTempDirectory("weir-discovery");
            Path cache = folder.resolve("cache");
            try {
                Cables cables = discover(cache);
                return new Cables(withLinkStates(cables.topology(), cache), cables.incomplete());
            } finally {
                Files.deleteIfExists(cache);
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new SourceException("A temporary folder for ibnetdiscover cannot be used: " + e + ".", e);
        }
    }

    /** ibnetdiscover lists a link that carries no data like any other, but saves its state for iblinkinfo. */
    private Topology withLinkStates(Topology topology, Path cache) throws SourceException, InterruptedException {
        ToolRun run =
                run(Tool.IBLINKINFO, settings.deadlines().discovery(), "--line", "--load-cache", cache.toString());
        if (!run.succeeded()) {
            // It cannot load what was saved while a cable changed. That change brings another reading.
            LOG.debug("The links are taken to be active, since {}", run.failure());
            return topology;
        }
        List<MatchResult> waiting = run.text()
                .lines()
                .filter(line -> line.contains("Initialize/") || line.contains("Armed/"))
                .flatMap(line -> WAITING_PORT.matcher(line).results())
                .toList();
        Map<@Nullable Guid, Guid> nodeOfPort = new HashMap<>();
        topology.nodes().forEach(node -> node.ports().forEach(port -> nodeOfPort.put(port.portGuid(), node.guid())));
        Map<PortId, LinkState> states = new HashMap<>();
        for (MatchResult port : waiting) {
            Guid portGuid = Guid.parse(port.group(1));
            states.put(
                    new PortId(nodeOfPort.getOrDefault(portGuid, portGuid), Integer.parseInt(port.group(2))),
                    LinkState.named(port.group(3)).orElseThrow());
        }
        return states.isEmpty()
                ? topology
                : new Topology(
                        topology.nodes(),
                        topology.allCables()
                                .map(cable -> cable.inStateOf(states))
                                .toList());
    }

    private Cables discover(Path cache) throws SourceException, InterruptedException {
        ToolRun run = run(Tool.IBNETDISCOVER, settings.deadlines().discovery(), "--cache", cache.toString());
        if (!run.succeeded()) {
            throw new SourceException(run.failure() + ".");
        }
        Contents contents;
        try {
            contents = Dumps.read(Tool.IBNETDISCOVER.toString(), run.stream());
        } catch (UnusableInputException e) {
            throw new SourceException("What ibnetdiscover printed cannot be used: " + e.getMessage() + ".", e);
        }
        warn(Tool.IBNETDISCOVER, contents);
        if (contents.topology().allCables().findAny().isEmpty()) {
            throw new SourceException("ibnetdiscover found no cable. Check that ibstat shows the port's link as up,"
                    + " or choose another adapter.");
        }
        return new Cables(contents.topology(), run.errors().contains(UNANSWERED));
    }

    /** What the switches hold. A block for which a switch did not answer is unknown. */
    public ForwardingTables tables(Topology topology) throws SourceException, InterruptedException {
        // -n saves a query for the name of each destination.
        Contents dump = tools.read(
                Tool.DUMP_FTS,
                List.of("-n"),
                settings.deadlines().discovery(),
                output -> Dumps.read(Tool.DUMP_FTS.toString(), output));
        warn(Tool.DUMP_FTS, dump);
        Map<Guid, ForwardingTable> tables = new HashMap<>(dump.tables().bySwitch());
        for (Map.Entry<Guid, ForwardingTable> each : tables.entrySet()) {
            each.setValue(withLastEntry(topology, each.getKey(), each.getValue()));
        }
        return new ForwardingTables(tables);
    }

    /** The switches whose routes to the topology's LIDs are not all known, but for the one that dump_fts omits. */
    public static List<Node> unread(Topology topology, ForwardingTables tables) {
        int[] lids = topology.lids().toArray();
        int wanted = lids.length > 0 && lids[lids.length - 1] % LIDS_PER_BLOCK == 0 ? lids.length - 1 : lids.length;
        return topology.nodes().stream()
                .filter(Node::isSwitch)
                .filter(node -> tables.of(node.guid())
                        .filter(table -> Arrays.stream(lids, 0, wanted)
                                .allMatch(lid -> table.port(lid) != ForwardingTable.UNKNOWN))
                        .isEmpty())
                .toList();
    }

    /** The subnet manager that the local port names as its master, or none if it does not answer. */
    public Optional<SubnetManager> master() throws SourceException, InterruptedException {
        return Sminfo.find(run(Tool.SMINFO, settings.deadlines().call()).text());
    }

    /** The answer of whichever manager has that one's LID now. */
    public Optional<SubnetManager> ask(SubnetManager manager) throws SourceException, InterruptedException {
        if (manager.lid() == null || manager.portGuid() == null) {
            return Optional.empty();
        }
        // A second argument would make sminfo set the manager's state.
        ToolRun answer = tools.run(
                Tool.SMINFO,
                List.of(manager.lid().toString()),
                settings.keys().of(manager.portGuid()),
                settings.deadlines().call(),
                () -> ReadTime.wall(Nanos.now()));
        return Sminfo.find(answer.text());
    }

    /** Every manager that the master has found by its port's IsSM bit, or none if the master does not tell. */
    public List<SubnetManager> listedManagers() throws InterruptedException {
        try {
            ToolRun run = run(Tool.SAQUERY, settings.deadlines().call(), "SMIR");
            return run.succeeded()
                    ? Dumps.read(Tool.SAQUERY.toString(), run.stream())
                            .management()
                            .managers()
                    : List.of();
        } catch (SourceException | UnusableInputException e) {
            LOG.debug("The subnet managers could not be listed", e);
            return List.of();
        }
    }

    /** The state of the local port's link, which needs no subnet manager to be read. */
    public LinkState localLink() throws SourceException, InterruptedException {
        ToolRun run = run(Tool.SMPQUERY, settings.deadlines().call(), "-D", "portinfo", "0");
        return LINK_STATE
                .matcher(run.text())
                .results()
                .findFirst()
                .flatMap(state -> LinkState.named(state.group(1)))
                .orElseThrow(() -> new SourceException("The local adapter does not answer ("
                        + Objects.requireNonNullElse(run.failure(), "smpquery gave no state") + ")."));
    }

    @Override
    public void close() {
        tools.close();
    }

    /** dump_fts never fetches a block that holds only the highest LID. */
    private ForwardingTable withLastEntry(Topology topology, Guid switchGuid, ForwardingTable table)
            throws SourceException, InterruptedException {
        int last = table.lidLimit();
        Optional<Lid> address = topology.node(switchGuid).flatMap(node -> node.lid(0));
        if (last % LIDS_PER_BLOCK != 0
                || !Lid.isUnicast(last)
                || topology.owner(new Lid(last)).isEmpty()
                || address.isEmpty()) {
            return table;
        }
        ToolRun block = run(
                Tool.SMPDUMP,
                settings.deadlines().call(),
                Integer.toString(address.get().value()),
                LINEAR_FORWARDING_TABLE,
                Integer.toString(last / LIDS_PER_BLOCK));
        Matcher port = FIRST_BYTE.matcher(block.text());
        if (!block.succeeded() || !port.find() || block.text().contains("SMP status")) {
            return table;
        }
        // After a time-out, smpdump prints its own request, which is all zeros.
        int found = Integer.parseInt(port.group(1), 16);
        return found == 0 && last != address.get().value()
                ? table
                : table.toBuilder().route(last, found).build();
    }

    /** Tables are read every few seconds at times, so the same warnings are logged once. */
    private void warn(Tool tool, Contents read) {
        String warnings = read.warnings().isEmpty() ? "" : Sentences.list(read.warnings());
        if (!warnings.equals(lastWarnings.put(tool, warnings)) && !warnings.isEmpty()) {
            LOG.warn("Not all that {} printed was understood: {}", tool, warnings);
        }
    }

    private ToolRun run(Tool tool, Duration deadline, String... arguments)
            throws SourceException, InterruptedException {
        return tools.run(tool, List.of(arguments), deadline, () -> ReadTime.wall(Nanos.now()));
    }
}
