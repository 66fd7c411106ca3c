package weir.ingest.ufm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weir.fabric.Nanos;
import weir.fabric.TestFabric;
import weir.fabric.counters.Counter;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.WaitUnit;
import weir.fabric.diagnostics.Gauge;
import weir.fabric.sweep.NoNewSampleException;
import weir.fabric.sweep.Shard;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.Topology;
import weir.formats.ufm.DataUnit;

class UfmSourceTest {
    private static final String TOKEN = "open-sesame";
    private static final String HEADER =
            "timestamp,node_guid,port_num,link_partner_node_guid,link_partner_port_num,Temperature,PortXmitDataExtended\n";
    private static final long START = 1775030400;

    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final HttpServer server = HttpServer.create();
    private volatile String fast = "";
    private volatile String slow = "";

    UfmSourceTest() throws IOException {}

    @BeforeEach
    void start() throws IOException {
        server.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            String authorization = exchange.getRequestHeaders().getFirst("Authorization");
            requests.add(path + " " + authorization);
            byte[] body = (switch (path) {
                        case "/fast" -> fast;
                        case "/slow" -> slow;
                        case "/echo" -> HEADER + "1,2," + authorization;
                        default -> "x".repeat(20_000);
                    })
                    .getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().add("Location", "/fast");
            exchange.sendResponseHeaders(path.equals("/moved") ? 302 : body.length == 0 ? 503 : 200, 0);
            if (!path.equals("/stalled")) {
                exchange.getResponseBody().write(body, 0, path.equals("/moved") ? 0 : body.length);
                exchange.close();
            }
        });
        server.start();
    }

    @AfterEach
    void stop() {
        server.stop(0);
    }

    private UfmSettings settings(Shard shard, int millis, String... paths) {
        List<URI> endpoints = Stream.of(paths)
                .map(path ->
                        URI.create("http://127.0.0.1:" + server.getAddress().getPort() + path))
                .toList();
        return new UfmSettings(endpoints, DataUnit.WORDS, Duration.ofMillis(millis), TOKEN, shard, 10_000);
    }

    private UfmSource source(String... paths) {
        return new UfmSource(settings(Shard.WHOLE, 20_000, paths), Topology.EMPTY);
    }

    private static String sample(long second, int celsius, long words) {
        return HEADER + (START + second) + ",0xa1,9,0xb1,1," + celsius + "," + words + "\n" + (START + second)
                + ",0xb1,1,0xa1,9,,4";
    }

    private static Sweep sweep(UfmSource source, long second) throws SourceException, InterruptedException {
        return source.sweep(
                new Slot(second * Nanos.PER_SECOND, 10 * Nanos.PER_SECOND),
                () -> ReadTime.wall(second * Nanos.PER_SECOND));
    }

    @Test
    void aSampleGivesOneSweepAtItsOwnTimeAndDiagnosticsChangeSeldom() throws Exception {
        UfmSource source = source("/fast");
        fast = sample(0, 50, 100);
        Sweep first = sweep(source, 1);
        assertThatThrownBy(() -> sweep(source, 11)).isInstanceOf(NoNewSampleException.class);
        fast = sample(30, 55, 900);
        Sweep next = sweep(source, 31);
        Sweep late = sweep(source, 400);

        assertThat(first.problems()).isEmpty();
        assertThat(first.readings().size()).isEqualTo(2);
        assertThat(first.readings().time(0)).isEqualTo(ReadTime.wall(START * Nanos.PER_SECOND));
        assertThat(next.slot()).isEqualTo(new Slot(31 * Nanos.PER_SECOND, 30 * Nanos.PER_SECOND));
        assertThat(next.readings().value(0, Counter.XMIT_DATA.extended())).isEqualTo(900);
        assertThat(next.state()).isSameAs(first.state());
        assertThat(late.state().topology()).isSameAs(first.state().topology());
        assertThat(late.state()
                        .diagnostics()
                        .of(late.readings().portId(0))
                        .orElseThrow()
                        .gauges())
                .containsEntry(Gauge.TEMPERATURE_CELSIUS, 55.0);
        assertThat(requests).containsOnly("/fast Bearer " + TOKEN);
        assertThat(sweep(source, 2000).problems()).singleElement().asString().contains("still serves");
    }

    @Test
    void aFailedEndpointIsAProblemAndOlderValuesDoNotStandInForIt() throws Exception {
        UfmSource source = source("/fast", "/slow");
        fast = sample(60, 50, 900);
        slow = sample(0, 50, 100) + "\n" + START + ",0xc1,1,,,,7";
        assertThat(sweep(source, 1).readings().value(0, Counter.XMIT_DATA.extended()))
                .isEqualTo(900);
        fast = "";

        Sweep sweep = sweep(source, 61);

        assertThat(sweep.problems()).singleElement().asString().contains("/fast", "503");
        assertThat(sweep.readings().size()).isEqualTo(1);
        assertThat(sweep.state().topology().cables()).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"53000", "0xcf08", "Switch-IB 2", "SwitchIB2"})
    void theDeviceIdGivesTheWaitUnitEvenUnderCablesFromAFile(String device) throws Exception {
        TestFabric fabric = TestFabric.tree(1, 1, 1);
        fast = "timestamp,node_guid,port_num,Device_ID,PortXmitWaitExtended\n" + START + "," + fabric.guid("leaf0")
                + ",1," + device + ",5\n";
        Topology cables = sweep(new UfmSource(settings(Shard.WHOLE, 20_000, "/fast"), fabric.topology()), 1)
                .state()
                .topology();
        assertThat(WaitUnit.of(cables, cables.link(fabric.port("leaf0", 1)), 0)).isEqualTo(128);
        assertThat(WaitUnit.of(cables, cables.link(fabric.port("spine0", 1)), 0))
                .isEqualTo(8);
    }

    @Test
    void shardsKeepAnAdapterWithItsSwitch() throws Exception {
        fast = sample(0, 50, 100);
        List<Integer> sizes = new ArrayList<>();
        for (int part = 1; part <= 3; part++) {
            sizes.add(sweep(new UfmSource(settings(new Shard(part, 3), 20_000, "/fast"), Topology.EMPTY), 1)
                    .readings()
                    .size());
        }
        assertThat(sizes).containsExactlyInAnyOrder(0, 0, 2);
    }

    @Test
    void answersAreBoundedAndNeverShowTheToken() {
        assertThatThrownBy(() -> sweep(source("/moved", "/huge", "/echo"), 1))
                .isInstanceOf(SourceException.class)
                .hasMessageContainingAll("redirects are not followed", "past the limit", "names no port")
                .hasMessageNotContaining(TOKEN);
        assertThat(requests).noneMatch(request -> request.startsWith("/fast"));
        assertThatThrownBy(() -> sweep(new UfmSource(settings(Shard.WHOLE, 200, "/stalled"), Topology.EMPTY), 1))
                .hasMessageContaining("within 200 ms");
        assertThat(settings(Shard.WHOLE, 1, "/fast").toString()).doesNotContain(TOKEN);
    }

    @Test
    void thereIsNoDefaultAddress() {
        assertThatThrownBy(() -> settings(Shard.WHOLE, 1)).hasMessageContaining("name a UFM telemetry endpoint");
    }
}
