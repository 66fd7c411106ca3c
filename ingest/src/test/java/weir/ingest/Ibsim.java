package weir.ingest;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.counters.Register;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.LinkSpeed;
import weir.fabric.topology.Node;
import weir.fabric.topology.Topology;
import weir.formats.dump.Dumps;

/**
 * A fabric emulated by the real ibsim and routed by the real OpenSM. It keeps a topology's node GUIDs, names, LIDs and
 * rates. Programs started with {@link #environment} see it as if they ran on the first switch.
 *
 * <p>ibsim takes ten clients at once, and keeps the place of one that was killed. It has no speed above HDR.
 * Management packets count as traffic: each adds 72 words to the data counters of the ports that it crosses.
 */
public final class Ibsim implements AutoCloseable {
    private static final long PATIENCE_SECONDS = 60;
    private static final String ENDED = "ibsim ended";

    private final Topology topology;
    private final Path folder;
    private final Map<String, String> environment;
    private final Process process;
    private final BlockingQueue<String> said = new LinkedBlockingQueue<>();

    private Ibsim(Topology topology) throws IOException {
        this.topology = topology;
        String net = netFile(topology);
        String socket = "weir" + UUID.randomUUID().toString().substring(0, 8);
        String library = preloadLibrary().toString();
        folder = Files.createTempDirectory("weir-ibsim");
        environment = Map.of("IBSIM_SOCKNAME", socket, "LD_PRELOAD", library);
        Files.writeString(folder.resolve("fabric.net"), net);
        String nodes = Integer.toString(topology.nodeCount() + 1);
        String ports = Integer.toString(topology.nodes().stream()
                        .mapToInt(node -> portCount(topology, node) + 1)
                        .sum()
                + 1);
        ProcessBuilder builder = new ProcessBuilder(
                        "stdbuf", "-oL", "ibsim", "-s", "-N", nodes, "-S", nodes, "-P", ports, "fabric.net")
                .directory(folder.toFile())
                .redirectErrorStream(true);
        builder.environment().remove("LD_PRELOAD");
        builder.environment().put("IBSIM_SOCKNAME", socket);
        process = builder.start();
    }

    /** Starts the emulator, and returns once OpenSM has routed it. */
    public static Ibsim start(Topology topology) throws IOException, InterruptedException {
        Ibsim ibsim = new Ibsim(topology);
        try {
            Thread listener = new Thread(ibsim::listen, "ibsim-console");
            listener.setDaemon(true);
            listener.start();
            ibsim.linesUntil("simulator ready");
            ibsim.runOpenSm();
            return ibsim;
        } catch (IOException | InterruptedException | RuntimeException e) {
            ibsim.close();
            throw e;
        }
    }

    /** The variables that point a program at this fabric. */
    public Map<String, String> environment() {
        return environment;
    }

    /** The variables that point a program at this fabric, as if it ran on that node. */
    public Map<String, String> environmentAt(Guid node) {
        Map<String, String> variables = new HashMap<>(environment);
        variables.put("SIM_HOST", id(node).replace("\"", ""));
        return variables;
    }

    /** The tables that dump_fts finds on the switches now. */
    public ForwardingTables tables() throws IOException, InterruptedException {
        return Dumps.readText("dump_fts", run("dump_fts", "-n")).tables();
    }

    /** The fabric as ibnetdiscover finds it now. */
    public Topology discovered() throws IOException, InterruptedException {
        return Dumps.readText("ibnetdiscover", run("ibnetdiscover")).topology();
    }

    /** Sets one register. ibsim has the basic counters, and of the extended ones only data and packets. */
    public void set(PortId port, Register register, long value) throws IOException, InterruptedException {
        console(setting(port, register, value).strip());
    }

    /** The line for {@link #console} that sets a register. */
    public String setting(PortId port, Register register, long value) {
        String attribute = register.bits() == Long.SIZE ? "PortCountersExtended" : "PortCounters";
        String field = register.counter().label().replace("Multicast", "MultiCast");
        return "PerformanceSet " + id(port) + " " + attribute + "." + field + "=" + Long.toUnsignedString(value) + "\n";
    }

    /** Makes a node drop every packet, those that it should forward too. */
    public void silence(Guid node) throws IOException, InterruptedException {
        console("Error " + id(node) + " 100");
    }

    /** Makes a node drop the requests for one attribute, such as 0x1D, the extended counters. */
    public void silence(Guid node, int attribute) throws IOException, InterruptedException {
        console("Error " + id(node) + " 100 " + attribute);
    }

    /** Undoes {@link #silence}. */
    public void revive(Guid node) throws IOException, InterruptedException {
        console("Error " + id(node) + " 0 0");
    }

    /** Pulls the cable of this port. Routes stay as they are until {@link #runOpenSm}. */
    public void unlink(PortId port) throws IOException, InterruptedException {
        console("Unlink " + id(port));
    }

    /** Puts back the cable that was pulled from this port. */
    public void relink(PortId port) throws IOException, InterruptedException {
        console("ReLink " + id(port));
    }

    /** Pulls every cable of a node, as when it loses power. */
    public void unlink(Guid node) throws IOException, InterruptedException {
        console("Unlink " + id(node));
    }

    /** Puts back the cables of a node. */
    public void relink(Guid node) throws IOException, InterruptedException {
        console("ReLink " + id(node));
    }

    /** Cables two free ports. The link carries data after {@link #runOpenSm}, at QDR if a port had no cable before. */
    public void link(PortId a, PortId b) throws IOException, InterruptedException {
        console("Link " + id(a) + " " + id(b));
    }

    /** Gives two adapter ports each other's LID, and has OpenSM route to them. */
    public void swapLids(PortId a, PortId b) throws IOException, InterruptedException {
        Topology now = discovered();
        console("Baselid " + id(a) + " "
                + now.node(b.guid()).orElseThrow().lid(b.port()).orElseThrow());
        console("Baselid " + id(b) + " "
                + now.node(a.guid()).orElseThrow().lid(a.port()).orElseThrow());
        // OpenSM would hand out the LIDs that it remembers.
        Files.deleteIfExists(folder.resolve("guid2lid"));
        runOpenSm();
    }

    /** The first 32 bytes, in hex, of every packet that any program sends while the work runs. */
    public synchronized List<String> packetsDuring(Callable<?> work) throws Exception {
        console("Verbose 3");
        work.call();
        process.getOutputStream().write("Verbose 0\n".getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        List<String> lines = linesUntil("verbose level is 0");
        return IntStream.range(0, lines.size())
                .filter(line -> lines.get(line).endsWith("--- packet ---"))
                .mapToObj(line -> (lines.get(line + 1) + lines.get(line + 2)).replace(" ", ""))
                .toList();
    }

    /** A working folder for programs on this fabric, whose preload library leaves files in it. */
    public Path folder() {
        return folder;
    }

    /** Runs one sweep of the subnet manager, and returns its log. */
    public String runOpenSm(String... options) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("opensm", "--once", "-e", "-f", "opensm.log"));
        command.addAll(List.of(options));
        run(command.toArray(String[]::new));
        return Files.readString(folder.resolve("opensm.log"));
    }

    /** Runs an InfiniBand tool on this fabric, and returns its standard output. It must succeed. */
    public String run(String... command) throws IOException, InterruptedException {
        List<String> words = new ArrayList<>(List.of(command));
        Path inSbin = Path.of("/usr/sbin").resolve(command[0]);
        if (Files.isExecutable(inSbin)) {
            words.set(0, inSbin.toString());
        }
        Path out = Files.createTempFile(folder, "out", "");
        Path err = Files.createTempFile(folder, "err", "");
        ProcessBuilder builder = new ProcessBuilder(words)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().putAll(environment);
        builder.environment().putAll(Map.of("OSM_CACHE_DIR", folder.toString(), "OSM_TMP_DIR", folder.toString()));
        Process tool = builder.start();
        try {
            if (!tool.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) || tool.exitValue() != 0) {
                throw new IOException(words + " failed: " + Files.readString(err) + Files.readString(out));
            }
            return Files.readString(out);
        } finally {
            tool.destroyForcibly();
        }
    }

    /** Gives ibsim a console command, and returns when it has been carried out. */
    public synchronized void console(String command) throws IOException, InterruptedException {
        said.clear();
        // Commands run in order, and this second one always answers.
        process.getOutputStream().write((command + "\nVerbose\n").getBytes(StandardCharsets.UTF_8));
        process.getOutputStream().flush();
        for (String line : linesUntil("verbose level is")) {
            if (line.replace("sim> ", "").startsWith("# ")) {
                throw new IOException("ibsim refused '" + command + "': " + line);
            }
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }

    /** ibsim stops when nobody reads what it prints. */
    private void listen() {
        try (BufferedReader lines = process.inputReader(StandardCharsets.UTF_8)) {
            lines.lines().forEach(said::add);
        } catch (IOException | UncheckedIOException e) {
            said.add(e.toString());
        }
        said.add(ENDED);
    }

    private List<String> linesUntil(String mark) throws IOException, InterruptedException {
        List<String> lines = new ArrayList<>();
        while (true) {
            String line = said.poll(PATIENCE_SECONDS, TimeUnit.SECONDS);
            if (line == null || line.equals(ENDED)) {
                throw new IOException("ibsim (package ibsim-utils) never said '" + mark + "', only " + lines);
            }
            if (line.contains(mark)) {
                return lines;
            }
            lines.add(line);
        }
    }

    private String id(PortId port) {
        return id(port.guid()) + "[" + port.port() + "]";
    }

    private String id(Guid guid) {
        return id(topology.node(guid).orElseThrow(() -> new IllegalArgumentException("no node has the GUID " + guid)));
    }

    private static String id(Node node) {
        return "\"" + (node.isSwitch() ? "S-" : "H-")
                + HexFormat.of().toHexDigits(node.guid().value()) + "\"";
    }

    private static String netFile(Topology topology) {
        // Clients attach at the first node of the file.
        return topology.nodes().stream()
                .sorted(Comparator.comparing(node -> !node.isSwitch()))
                .map(node -> describe(topology, node))
                .collect(Collectors.joining("\n"));
    }

    private static String describe(Topology topology, Node node) {
        StringBuilder text = new StringBuilder();
        text.append("sysimgguid=%s\n".formatted(Objects.requireNonNullElse(node.systemGuid(), node.guid())));
        text.append("%sguid=%s\n".formatted(node.isSwitch() ? "switch" : "ca", node.guid()));
        text.append("%s %d %s # \"%s\""
                .formatted(node.isSwitch() ? "Switch" : "Ca", portCount(topology, node), id(node), node.name()));
        text.append(node.isSwitch() ? " enhanced port 0 " + address(node, 0) + "\n" : "\n");
        int index = topology.indexOf(node.guid());
        for (int link = topology.firstLink(index); link < topology.endLink(index); link++) {
            LinkSpeed speed = topology.rate(link).speed();
            if (speed == null || speed.compareTo(LinkSpeed.HDR) > 0) {
                throw new IllegalArgumentException("ibsim has no link of " + topology.rate(link));
            }
            int port = topology.portNumber(link);
            text.append("[%d] %s[%d] # %s \"peer\" lid 0 %s\n"
                    .formatted(
                            port,
                            id(topology.node(topology.target(link))),
                            topology.portNumber(topology.reverse(link)),
                            node.isSwitch() ? "" : address(node, port),
                            topology.rate(link)));
        }
        return text.toString();
    }

    private static String address(Node node, int port) {
        return "lid " + node.lid(port).map(Lid::value).orElse(0) + " lmc 0";
    }

    private static int portCount(Topology topology, Node node) {
        int index = topology.indexOf(node.guid());
        int end = topology.endLink(index);
        return Math.max(node.portCount(), end > topology.firstLink(index) ? topology.portNumber(end - 1) : 1);
    }

    private static Path preloadLibrary() throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(Path.of("/usr/lib"))) {
            for (Path architecture : folders) {
                Path library = architecture.resolve("umad2sim/libumad2sim.so");
                if (Files.exists(library)) {
                    return library;
                }
            }
        }
        throw new IOException("libumad2sim.so is missing: apt-get install ibsim-utils libumad2sim0 opensm");
    }
}
