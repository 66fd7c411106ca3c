package weir.ingest.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.fabric.Nanos;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.diagnostics.PortDiagnostics;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Shard;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.Sweep;
import weir.formats.ufm.DataUnit;
import weir.ingest.ufm.UfmDiagnostics;
import weir.ingest.ufm.UfmSettings;

class FollowedDiagnosticsTest {

    private static final long HOUR = Duration.ofHours(1).toNanos();
    private static final TestFabric FABRIC = TestFabric.tree(1, 1, 2);
    private static final PortId PORT = FABRIC.port("host0 mlx5_0", 1);

    @TempDir
    private Path folder;

    private long now = Nanos.of(Instant.now().truncatedTo(ChronoUnit.SECONDS));
    private FollowedDiagnostics followed;

    @BeforeEach
    void follow() {
        followed = new FollowedDiagnostics(List.of(new DiagnosticsFiles(folder)), Duration.ofHours(26));
        followed.see(FABRIC.topology(), now);
    }

    private static String module(String serial) {
        return "{\"result\":{\"output\":{\"Module Info\":{\"Vendor Serial Number\":\"" + serial + "\"}}}}\n";
    }

    private void write(String name, String text) throws IOException {
        Files.setLastModifiedTime(Files.writeString(folder.resolve(name), text), FileTime.from(Nanos.toInstant(now)));
    }

    private FollowedDiagnostics.Current after(int hours) throws InterruptedException {
        now += hours * HOUR;
        followed.poll(followed.origins().get(0), now);
        return followed.current(now);
    }

    private static String serial(FollowedDiagnostics.Current current) {
        return current.diagnostics().of(PORT).map(PortDiagnostics::serial).orElse("none");
    }

    @Test
    void aReadingHasItsFilesTimeOutlivesABrokenRefreshAndAgesOut() throws Exception {
        assertThat(after(0).problems()).singleElement().asString().contains("holds no signals or serials");

        long written = now;
        write("host0_mlx5_0.json", module("A1"));
        write("ibdiagnet2.log", "not read");
        FollowedDiagnostics.Current first = after(1);
        assertThat(first.diagnostics().of(PORT).orElseThrow().readNanos()).isEqualTo(written);
        assertThat(first.problems()).isEmpty();
        assertThat(after(1).diagnostics()).isSameAs(first.diagnostics());

        write("host0_mlx5_0.json", module("A1").substring(0, 40));
        assertThat(serial(after(1))).isEqualTo("A1");
        assertThat(after(1).problems()).singleElement().asString().contains("host0_mlx5_0.json:1", "cut short");

        assertThat(serial(after(23))).isEqualTo("none");
        assertThat(after(2).problems()).singleElement().asString().contains("has been written since");
    }

    @Test
    void aCableThatWasUnpluggedHasNoSerialUntilItIsReadAgain() throws Exception {
        write("host0_mlx5_0.json", module("OLD"));
        after(1);
        followed.see(FABRIC.topology().without(List.of(PORT)), now);
        assertThat(serial(after(1))).isEqualTo("OLD");

        followed.see(FABRIC.topology(), now);
        assertThat(serial(after(1))).isEqualTo("none");

        write("host0_mlx5_0.json", module("NEW"));
        assertThat(serial(after(1))).isEqualTo("NEW");
    }

    @Test
    void filesOfNoPortAreOneProblemAndCostTheOthersNothing() throws Exception {
        write("host0_mlx5_0.json", module("A1"));
        write("x.json", module("B1"));
        write("y.json", module("C1"));

        assertThat(serial(after(0))).isEqualTo("A1");
        assertThat(after(0).problems()).singleElement().asString().contains("x.json", "which port", "(and 1 more)");
    }

    @Test
    void ufmGivesItsFiguresAndAnOriginThatHangsHoldsUpNothing() throws Exception {
        HttpServer ufm = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        byte[] answer = ("timestamp,node_guid,port_num,Cable_SN,Raw_BER\n" + now + "," + PORT.guid() + ",1,U7,2e-9\n")
                .getBytes(StandardCharsets.UTF_8);
        ufm.createContext("/csv/metrics", exchange -> {
            exchange.sendResponseHeaders(200, answer.length);
            exchange.getResponseBody().write(answer);
            exchange.close();
        });
        ufm.start();
        String address = "http://127.0.0.1:" + ufm.getAddress().getPort();
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                Source source = new SourceWithDiagnostics(
                        new Cabled(),
                        new FollowedDiagnostics(
                                Stream.of(
                                                "http://127.0.0.1:" + silent.getLocalPort(),
                                                address + "/csv/metrics",
                                                address + "/x")
                                        .<DiagnosticsOrigin>map(url -> new UfmDiagnostics(UfmSettings.of(
                                                List.of(URI.create(url)),
                                                DataUnit.WORDS,
                                                Duration.ofHours(1),
                                                Shard.WHOLE,
                                                Map.of())))
                                        .toList(),
                                Duration.ofHours(1)))) {
            Sweep sweep = await().pollInterval(Duration.ofMillis(10))
                    .atMost(Duration.ofMinutes(1))
                    .until(
                            () -> source.sweep(new Slot(now, HOUR), () -> ReadTime.wall(now)),
                            next -> !next.problems().isEmpty()
                                    && next.state().diagnostics().of(PORT).isPresent());

            assertThat(sweep.state().diagnostics().of(PORT).orElseThrow().serial())
                    .isEqualTo("U7");
            assertThat(sweep.problems()).singleElement().asString().contains("/x", "HTTP 404");
        } finally {
            ufm.stop(0);
        }
    }

    private static final class Cabled implements Source {
        @Override
        public String name() {
            return "mad";
        }

        @Override
        public Provenance provenance() {
            return Provenance.MEASURED;
        }

        @Override
        public Sweep sweep(Slot slot, Supplier<ReadTime> clock) {
            return new Sweep(slot, FabricState.of(FABRIC.topology()), Readings.EMPTY, List.of());
        }
    }
}
