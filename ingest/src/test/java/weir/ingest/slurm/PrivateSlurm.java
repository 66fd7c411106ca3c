package weir.ingest.slurm;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A real slurmctld and munged of their own, in a folder. Its six hosts are made up, so jobs hold them but run nothing.
 * Or it has one host, with a real slurmd.
 */
public final class PrivateSlurm implements AutoCloseable {
    private static final String LISTENING = "0A";

    private final Path folder;
    private final List<Process> daemons = new ArrayList<>();
    private int controllerPort;

    public PrivateSlurm(Path folder) {
        this.folder = folder;
    }

    /** @param settings more lines of slurm.conf */
    public void startWithSlurmd(String host, String settings) throws IOException, InterruptedException {
        start("""
                SlurmdUser=%3$s
                SlurmdSpoolDir=%1$s/spool
                SlurmdPidFile=%1$s/slurmd.pid
                NodeName=%2$s NodeAddr=127.0.0.1 CPUs=1
                """.formatted(folder, host, System.getProperty("user.name")) + settings);
        daemon("/usr/sbin/slurmd", "-D", "-N", host);
    }

    void start() throws IOException, InterruptedException {
        start("""
                GresTypes=gpu
                NodeName=fir[008-011],yew[9-10] NodeAddr=%s CPUs=1 Gres=gpu:2 State=IDLE
                """.formatted(String.join(",", Collections.nCopies(6, "127.0.0.1"))));
    }

    private void start(String settings) throws IOException, InterruptedException {
        byte[] key = new byte[128];
        new SecureRandom().nextBytes(key);
        Files.setPosixFilePermissions(
                Files.write(folder.resolve("key"), key), PosixFilePermissions.fromString("rw-------"));
        try (ServerSocket controller = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                ServerSocket hosts = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            controllerPort = controller.getLocalPort();
            Files.writeString(folder.resolve("slurm.conf"), """
                    ClusterName=test
                    SlurmctldHost=localhost(127.0.0.1)
                    SlurmctldPort=%2$d
                    SlurmdPort=%3$d
                    CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
                    SlurmUser=%4$s
                    AuthInfo=socket=%1$s/munge
                    StateSaveLocation=%1$s
                    SlurmctldPidFile=%1$s/slurmctld.pid
                    MailProg=/bin/true
                    ProctrackType=proctrack/linuxproc
                    SlurmdTimeout=0
                    MessageTimeout=2
                    %5$s
                    PartitionName=main Nodes=ALL Default=YES State=UP
                    """.formatted(
                            folder, controllerPort, hosts.getLocalPort(), System.getProperty("user.name"), settings));
        }
        daemon(
                "/usr/sbin/munged",
                "--foreground",
                "--force",
                "--socket=munge",
                "--key-file=key",
                "--pid-file=munged.pid",
                "--seed-file=seed");
        await().until(() -> Files.exists(folder.resolve("munge")));
        if (!run("hostname").strip().equals("localhost")) {
            throw new IOException("slurmctld cannot be kept on loopback; install libnss-wrapper");
        }
        daemon("/usr/sbin/slurmctld", "-D", "-i");
        await().atMost(Duration.ofSeconds(30))
                .ignoreExceptions()
                .until(() -> run("scontrol", "ping").contains("UP"));
    }

    /** The addresses at which the controller listens, as the kernel prints them. */
    List<String> listeningAddresses() throws IOException {
        String port = ":%04X".formatted(controllerPort);
        return Files.readAllLines(Path.of("/proc/net/tcp")).stream()
                .map(line -> line.strip().split(" +", -1))
                .filter(cells -> cells[1].endsWith(port) && cells[3].equals(LISTENING))
                .map(cells -> cells[1].replace(port, ""))
                .toList();
    }

    public Map<String, String> environment() {
        return Map.of("SLURM_CONF", folder.resolve("slurm.conf").toString());
    }

    public String run(String... command) throws IOException, InterruptedException {
        Path output = Files.createTempFile(folder, "output", "");
        Process process = builder(command).redirectOutput(output.toFile()).start();
        if (!process.waitFor(20, TimeUnit.SECONDS) || process.exitValue() != 0) {
            process.destroyForcibly();
            throw new IOException(command[0] + " failed: " + Files.readString(output));
        }
        return Files.readString(output);
    }

    void stopController() {
        stop(daemons.get(1));
    }

    @Override
    public void close() {
        daemons.forEach(PrivateSlurm::stop);
    }

    private static void stop(Process daemon) {
        List<ProcessHandle> helpers = daemon.descendants().toList();
        daemon.destroyForcibly().onExit().join();
        helpers.forEach(ProcessHandle::destroyForcibly);
    }

    private void daemon(String... command) throws IOException {
        daemons.add(builder(command)
                .redirectOutput(
                        folder.resolve("daemon" + daemons.size() + ".log").toFile())
                .start());
    }

    private ProcessBuilder builder(String... command) {
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true);
        builder.environment().putAll(environment());
        // slurmctld and salloc listen at the address of the machine's name, whatever slurm.conf says.
        builder.environment().put("LD_PRELOAD", "libnss_wrapper.so");
        builder.environment().put("NSS_WRAPPER_HOSTNAME", "localhost");
        return builder;
    }
}
