package weir.monitor.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.analytics.incidents.Hysteresis;
import weir.analytics.incidents.Hysteresis.Span;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.Silence;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.Topology;
import weir.monitor.FabricStatus;
import weir.monitor.TimeRange;
import weir.monitor.incidents.Receiver.Form;
import weir.store.DatabaseSettings;
import weir.store.Store;
import weir.store.StoredIncident;
import weir.store.TestDatabase;

/** From statuses to requests, through real PostgreSQL. */
class IncidentsTest {
    private static final FabricId FABRIC = new FabricId("hall");
    private static final Topology TOPOLOGY = TestFabric.tree(2, 2, 2).topology();
    private static final long STEP = 10 * Nanos.PER_SECOND;
    private static final TimeRange EVER = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);
    private static final Finding ROOT = at(0, "collidingRoutes", Severity.WARNING);
    private static final Finding CABLE = at(1, "flapping", Severity.CRITICAL);

    private final DatabaseSettings database = TestDatabase.PLAIN.create();
    private final Store store = Store.open(database);
    private final Inbox inbox = new Inbox();
    private final long origin = Nanos.now() - 1000 * STEP;
    private long now = origin;
    private Map<String, String> environment = Map.of();

    IncidentsTest() throws IOException {}

    @AfterEach
    void close() {
        inbox.close();
        store.close();
    }

    private static Finding at(int link, String kind, Severity severity) {
        return new Finding(kind, TOPOLOGY.portId(link), severity, "<!channel> a_b_c & " + kind, List.of("41"));
    }

    private Incidents start(Receiver... receivers) {
        Span two = new Span(2, 0);
        return new Incidents(
                store,
                List.of(receivers),
                new Hysteresis(two, two, new Span(4, 0)),
                new RetryPolicy(Duration.ofMillis(20), Duration.ofMillis(200)),
                environment);
    }

    private void sweep(Incidents incidents, int sweeps, Finding... findings) {
        Shares idle = Shares.of(new double[TOPOLOGY.linkCount()], 10);
        FabricState state = FabricState.of(TOPOLOGY);
        for (int i = 0; i < sweeps; i++, now += STEP) {
            Slot slot = new Slot(now, STEP);
            Message.SweepEnd end = new Message.SweepEnd(
                    FABRIC,
                    new Origin("c", "demo", Provenance.SIMULATED),
                    slot,
                    1,
                    1,
                    1,
                    RoutingMode.STATIC,
                    Map.of(),
                    List.of());
            Frame frame = new Frame(state, now - STEP, now, idle, idle);
            incidents.accept(new FabricStatus(
                    FABRIC,
                    slot,
                    List.of(end),
                    RoutingMode.STATIC,
                    state,
                    TOPOLOGY.linkCount(),
                    List.of(),
                    frame,
                    null,
                    List.of(findings),
                    null));
        }
    }

    @Test
    void aNotificationGoesThroughTheProxyWithBothLogins() {
        environment =
                Map.of("http_proxy", "ann:one@" + inbox.as(Form.WEBHOOK).url().getAuthority());
        try (Incidents incidents = start(Receiver.parse(Form.WEBHOOK, "http://bob:two@pager.invalid/hook"))) {
            sweep(incidents, 2, ROOT);
            assertThat(inbox.awaitField(1, "/status")).containsExactly("firing");
            assertThat(inbox.logins).containsExactly("pager.invalid Basic Ym9iOnR3bw== Basic YW5uOm9uZQ==");
        }
    }

    @Test
    void anIncidentGoesOnAfterARestartAndIsToldOnce() {
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            sweep(incidents, 2, ROOT);
            inbox.awaitField(1, "/status");
            incidents.acknowledge(FABRIC, 1, "it's mine", "alice");
        }
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            sweep(incidents, 3);
            sweep(incidents, 1, at(0, "slowLink", Severity.CRITICAL));
            sweep(incidents, 2);
            assertThat(inbox.awaitField(2, "/status")).containsExactly("firing", "resolved");
            assertThat(incidents.list(FABRIC, EVER, null, 9))
                    .extracting(StoredIncident::incident)
                    .containsExactly(
                            new Incident(at(0, "slowLink", Severity.CRITICAL), origin, origin + 5 * STEP, false));
            assertThat(incidents.require(FABRIC, 1).acknowledgement())
                    .hasFieldOrPropertyWithValue("comment", "it's mine")
                    .hasFieldOrPropertyWithValue("by", "alice");
        }
        JsonNode opened = inbox.taken.get(0).at("/alerts/0");
        JsonNode ended = inbox.taken.get(1).at("/alerts/0");
        assertThat(ended.get("labels")).isEqualTo(opened.get("labels"));
        assertThat(opened.at("/labels/provenance").asText()).isEqualTo("simulated");
        assertThat(ended.at("/annotations/kind").asText()).isEqualTo("slowLink");
        assertThat(Instant.parse(ended.get("endsAt").asText())).isEqualTo(Nanos.toInstant(origin + 5 * STEP));
    }

    @Test
    void aFailingReceiverHoldsUpNoOtherAndGetsEverythingInOrderAfterARestart() throws IOException {
        try (Inbox failing = new Inbox()) {
            failing.status = 307;
            try (Incidents incidents = start(failing.as(Form.WEBHOOK), inbox.as(Form.SLACK))) {
                sweep(incidents, 2, ROOT);
                sweep(incidents, 2);
                assertThat(inbox.awaitField(2, "/text"))
                        .allMatch(text -> text.startsWith("[simulated] Incident 1 on hall "))
                        .allMatch(text -> text.endsWith("\n&lt;!channel&gt; a_b_c &amp; collidingRoutes\nJobs: 41"));
                await().until(() -> failing.paths.size() >= 3);
            }
            assertThat(TestDatabase.execute(database, "TABLE weir.outbox"))
                    .hasSize(2)
                    .noneMatch(row -> row.contains("secret"));
            failing.status = 200;
            try (Incidents incidents = start(failing.as(Form.WEBHOOK))) {
                assertThat(failing.awaitField(2, "/status")).containsExactly("firing", "resolved");
                assertThat(incidents.list(FABRIC, EVER, false, 9)).hasSize(1);
            }
            assertThat(failing.paths).containsOnly("/secret");
        }
    }

    @Test
    void aRefusedLetterDoesNotBlockTheNext() {
        inbox.status = 400;
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            sweep(incidents, 2, ROOT);
            await().until(() -> !inbox.paths.isEmpty());
            inbox.status = 200;
            sweep(incidents, 2);
            assertThat(inbox.awaitField(1, "/status")).containsExactly("resolved");
        }
    }

    @Test
    void aSilencedIncidentIsRecordedAndSentOnlyIfItOutlastsTheSilence() {
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            incidents.silence(FABRIC, new Silence(origin, origin + 4 * STEP, "recabling", null, null, null), null);
            sweep(incidents, 4, ROOT, CABLE);
            await().until(() -> incidents.list(FABRIC, EVER, true, 9).size() == 2);
            await().during(Duration.ofMillis(300)).until(inbox.taken::isEmpty);
            sweep(incidents, 3, ROOT);
            await().until(() -> !incidents.require(FABRIC, 2).incident().open());
            assertThat(incidents.list(FABRIC, EVER, null, 9))
                    .extracting(StoredIncident::number)
                    .containsExactly(1L, 2L);
            assertThat(incidents.list(FABRIC, new TimeRange(now - STEP, now), null, 9))
                    .extracting(StoredIncident::number)
                    .containsExactly(1L);
            sweep(incidents, 2);
            assertThat(inbox.awaitField(2, "/commonLabels/alertname"))
                    .containsExactly("collidingRoutes", "collidingRoutes");
        }
    }

    @Test
    void alertmanagerHearsAgainWhileTheDatabaseIsAwayAndNothingIsLost() {
        String name = database.jdbcUrl().replaceFirst(".*/", "");
        DatabaseSettings other = TestDatabase.PLAIN.create();
        try (Incidents incidents = start(inbox.as(Form.ALERTMANAGER))) {
            sweep(incidents, 2, ROOT);
            inbox.awaitField(3, "");
            TestDatabase.execute(other, "ALTER DATABASE " + name + " ALLOW_CONNECTIONS false");
            TestDatabase.execute(
                    other, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '" + name + "'");
            sweep(incidents, 2, CABLE);
            sweep(incidents, 2);
            assertThat(inbox.awaitField(inbox.taken.size() + 2, "/0/labels/incident"))
                    .containsOnly("1");
            TestDatabase.execute(other, "ALTER DATABASE " + name + " ALLOW_CONNECTIONS true");
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> inbox.taken.stream()
                                    .filter(body -> body.get(0).has("endsAt"))
                                    .count()
                            == 2);
            int all = inbox.taken.size();
            await().during(Duration.ofMillis(500)).until(() -> inbox.taken.size() == all);
            assertThat(inbox.paths).containsOnly("/secret/api/v2/alerts");
        }
    }

    @Test
    void aReceiverShowsOnlyItsHost() {
        assertThat(Receiver.parse(Form.SLACK, "https://me:word@127.0.0.1/T0/secret?key=1"))
                .hasToString("slack at 127.0.0.1");
    }
}
