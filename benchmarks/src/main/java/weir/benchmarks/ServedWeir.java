package weir.benchmarks;

import java.io.BufferedReader;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.stream.Stream;
import weir.ingest.KafkaSettings;
import weir.ingest.KafkaSink;

/** A real {@code ./weir serve} with its embedded Kafka and PostgreSQL, on a free port. */
final class ServedWeir implements AutoCloseable {
    /** The unit of the times in /proc, which Linux fixes. */
    private static final double TICKS_PER_SECOND = 100;

    private final Process process;
    private final Path data;
    private final String url;

    private ServedWeir(Process process, Path data, String url) {
        this.process = process;
        this.data = data;
        this.url = url;
    }

    /**
     * Returns once it is ready.
     *
     * @param javaOptions go before those of the environment's WEIR_JAVA_OPTIONS
     */
    static ServedWeir start(Path data, int niceness, String javaOptions) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        ProcessBuilder command = new ProcessBuilder(
                        "nice",
                        "-n",
                        String.valueOf(niceness),
                        "./weir",
                        "serve",
                        "--port",
                        String.valueOf(port),
                        "--data",
                        data.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        command.environment().merge("WEIR_JAVA_OPTIONS", javaOptions, (given, own) -> own + " " + given);
        ServedWeir weir = new ServedWeir(command.start(), data, "http://127.0.0.1:" + port);
        BufferedReader out = weir.process.inputReader(StandardCharsets.UTF_8);
        if (out.lines().noneMatch(line -> line.contains(weir.url))) {
            weir.close();
            throw new IOException("weir serve ended before it was ready");
        }
        return weir;
    }

    String url() {
        return url;
    }

    KafkaSink sink() throws IOException {
        return new KafkaSink(KafkaSettings.of(
                "127.0.0.1:" + Files.readString(data.resolve("kafka.port")).strip()));
    }

    /** Of the JVM, which holds Kafka too. */
    double cpuSeconds() throws IOException {
        return cpuSeconds(process.toHandle());
    }

    /** Of PostgreSQL's processes, those that have ended among them. */
    double databaseCpuSeconds() throws IOException {
        double seconds = 0;
        for (ProcessHandle server : process.descendants().toList()) {
            try {
                seconds += cpuSeconds(server);
            } catch (NoSuchFileException ended) {
                // Its time passes to its parent.
            }
        }
        return seconds;
    }

    /** User and system time, of the process and of the children that it has waited for. */
    static double cpuSeconds(ProcessHandle process) throws IOException {
        String stat = Files.readString(Path.of("/proc/" + process.pid() + "/stat"));
        return Stream.of(stat.substring(stat.lastIndexOf(')') + 2).split(" "))
                        .skip(11)
                        .limit(4)
                        .mapToLong(Long::parseLong)
                        .sum()
                / TICKS_PER_SECOND;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
