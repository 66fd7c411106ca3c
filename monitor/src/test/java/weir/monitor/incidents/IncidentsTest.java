package weir.monitor.incidents;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.assertj.core.groups.Tuple;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weir.analytics.Finding;
import weir.analytics.Finding.Severity;
import weir.analytics.frame.Frame;
import weir.analytics.frame.Shares;
import weir.analytics.incidents.Hysteresis;
import weir.analytics.incidents.Hysteresis.Span;
import weir.analytics.incidents.Incident;
import weir.analytics.incidents.Silence;
import weir.analytics.report.FabricSettings;
import weir.analytics.report.Report;
import weir.fabric.FabricId;
import weir.fabric.Nanos;
import weir.fabric.Provenance;
import weir.fabric.TestFabric;
import weir.fabric.jobs.HostRule;
import weir.fabric.jobs.Hosts;
import weir.fabric.routing.RoutingMode;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Message;
import weir.fabric.sweep.Origin;
import weir.fabric.sweep.Slot;
import weir.fabric.topology.Topology;
import weir.ingest.FutureSweep;
import weir.monitor.FabricStatus;
import weir.monitor.TimeRange;
import weir.monitor.incidents.Receiver.Form;
import weir.store.DatabaseSettings;
import weir.store.Outbox;
import weir.store.Store;
import weir.store.StoredIncident;
import weir.store.TestDatabase;

/** From statuses to requests, through real PostgreSQL. */
class IncidentsTest {
    private static final FabricId FABRIC = new FabricId("hall");
    private static final Topology TOPOLOGY = TestFabric.tree(2, 2, 2).topology();
    private static final int[] TO_HOSTS = IntStream.range(0, TOPOLOGY.linkCount())
            .filter(link -> TOPOLOGY.isHost(TOPOLOGY.target(link)))
            .toArray();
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

    @TempDir
    Path journal;

    IncidentsTest() throws IOException {}

    @AfterEach
    void close() {
        inbox.close();
        store.close();
    }

    private static Finding at(int link, String kind, Severity severity) {
        return new Finding(kind, TOPOLOGY.portId(link), severity, "<!channel> a_b_c & " + kind, List.of("41"));
    }

    private static Tuple life(StoredIncident stored) {
        Incident incident = stored.incident();
        return tuple(incident.worst().kind(), incident.startNanos(), incident.lastSeenNanos(), incident.open());
    }

    private Incidents start(Receiver... receivers) {
        Span two = new Span(2, 0);
        return new Incidents(
                store,
                journal,
                List.of(receivers),
                new Hysteresis(two, two, two, two, new Span(4, 0)),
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
                    List.of(),
                    false);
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
                    Report.withoutDiagnosis(
                            FabricSettings.routed(RoutingMode.STATIC, null), Provenance.SIMULATED, frame),
                    List.of(findings),
                    null));
        }
    }

    @Test
    void aNotificationGoesThroughTheProxyWithBothLogins() {
        environment =
                Map.of("http_proxy", "ann:one@" + inbox.as(Form.WEBHOOK).url().getAuthority());
        try (Incidents incidents =
                start(Receiver.parse(Form.WEBHOOK, "http://bob:two@pager.invalid/hook", Filter.NONE, Inbox.PAGE))) {
            sweep(incidents, 2, ROOT);
            assertThat(inbox.awaitField(1, "/status")).containsExactly("firing");
            assertThat(inbox.logins).containsExactly("pager.invalid Basic Ym9iOnR3bw== Basic YW5uOm9uZQ==");
        }
    }

    @Test
    void deletingAFabricResolvesItsAlerts() {
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            sweep(incidents, 2, ROOT);
            inbox.awaitField(1, "/status");
            incidents.forget(FABRIC);
            store.delete(FABRIC);
            assertThat(inbox.awaitField(2, "/status")).containsExactly("firing", "resolved");
        }
    }

    @Test
    void anIncidentGoesOnAfterARestartAndIsToldOnce() {
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            sweep(incidents, 2, ROOT);
            inbox.awaitField(1, "/status");
            incidents.acknowledge(FABRIC, 1, "it's mine", "alice");
            incidents.acknowledge(FABRIC, 1, "", null);
        }
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            sweep(incidents, 3);
            sweep(incidents, 1, at(1, "imbalance", Severity.WARNING));
            sweep(incidents, 2);
            assertThat(inbox.awaitField(2, "/status")).containsExactly("firing", "resolved");
            assertThat(incidents.list(FABRIC, EVER, null, null, 9))
                    .extracting(IncidentsTest::life)
                    .containsExactly(tuple("imbalance", origin, origin + 5 * STEP, false));
            assertThat(incidents.require(FABRIC, 1).acknowledgements())
                    .extracting("comment", "by")
                    .containsExactly(tuple("it's mine", "alice"), tuple("", null));
        }
        JsonNode opened = inbox.taken.get(0).at("/alerts/0");
        JsonNode ended = inbox.taken.get(1).at("/alerts/0");
        assertThat(ended.get("labels")).isEqualTo(opened.get("labels"));
        assertThat(opened.at("/labels/provenance").asText()).isEqualTo("simulated");
        assertThat(ended.at("/annotations/kind").asText()).isEqualTo("imbalance");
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
                        .allMatch(text -> text.contains("\n&lt;!channel&gt; a_b_c &amp; collidingRoutes\n"))
                        .allMatch(text -> text.endsWith("\nJobs: 41\n" + Inbox.PAGE + "#/fabrics/hall/incidents?n=1"));
                await().until(() -> failing.paths.size() >= 3);
            }
            assertThat(TestDatabase.execute(database, "TABLE weir.outbox"))
                    .hasSize(2)
                    .noneMatch(row -> row.contains("secret"));
            failing.status = 200;
            try (Incidents incidents = start(failing.as(Form.WEBHOOK))) {
                assertThat(failing.awaitField(2, "/status")).containsExactly("firing", "resolved");
                assertThat(incidents.list(FABRIC, EVER, false, null, 9)).hasSize(1);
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
            incidents.silence(
                    FABRIC, new Silence(origin, origin + 4 * STEP, "recabling", null, null, null, null), null);
            sweep(incidents, 4, ROOT, CABLE);
            await().until(() -> incidents.list(FABRIC, EVER, true, null, 9).size() == 2);
            await().during(Duration.ofMillis(300)).until(inbox.taken::isEmpty);
            sweep(incidents, 3, ROOT);
            await().until(() -> !incidents.require(FABRIC, 2).incident().open());
            assertThat(incidents.list(FABRIC, EVER, null, null, 9))
                    .extracting(StoredIncident::number)
                    .containsExactly(1L, 2L);
            assertThat(incidents.list(FABRIC, new TimeRange(now - STEP, now), null, null, 9))
                    .extracting(StoredIncident::number)
                    .containsExactly(1L);
            sweep(incidents, 2);
            assertThat(inbox.awaitField(2, "/commonLabels/alertname"))
                    .containsExactly("collidingRoutes", "collidingRoutes");
        }
    }

    @Test
    void alertmanagerHearsAgainWhileTheDatabaseIsAwayAndNothingIsLost() {
        try (Incidents incidents = start(inbox.as(Form.ALERTMANAGER))) {
            sweep(incidents, 2, ROOT);
            inbox.awaitField(3, "");
            admitConnections(false);
            sweep(incidents, 2, CABLE);
            sweep(incidents, 2);
            assertThat(inbox.awaitField(inbox.taken.size() + 2, "/0/labels/incident"))
                    .containsOnly("1");
            admitConnections(true);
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

    private void admitConnections(boolean admit) {
        String name = database.jdbcUrl().replaceFirst(".*/", "");
        DatabaseSettings other = TestDatabase.PLAIN.create();
        TestDatabase.execute(other, "ALTER DATABASE " + name + " ALLOW_CONNECTIONS " + admit);
        if (!admit) {
            TestDatabase.execute(
                    other, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '" + name + "'");
        }
    }

    @Test
    void changesOutliveAWeirThatStopsWhileTheDatabaseIsAway() {
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            sweep(incidents, 2, ROOT);
            awaitDelivery(inbox.as(Form.WEBHOOK), inbox, 1);
            admitConnections(false);
            sweep(incidents, 2, CABLE);
            await().until(() -> Files.exists(journal.resolve("unsaved.json")));
        }
        admitConnections(true);
        for (int restart = 0; restart < 2; restart++) {
            try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
                awaitDelivery(inbox.as(Form.WEBHOOK), inbox, 3);
                assertThat(incidents.list(FABRIC, EVER, null, null, 9))
                        .extracting(IncidentsTest::life)
                        .containsExactly(
                                tuple("flapping", origin + 2 * STEP, origin + 3 * STEP, true),
                                tuple("collidingRoutes", origin, origin + STEP, false));
            }
        }
        assertThat(inbox.awaitField(3, "/status")).containsExactly("firing", "resolved", "firing");
        assertThat(journal).isEmptyDirectory();
    }

    private void awaitDelivery(Receiver receiver, Inbox to, int count) {
        to.awaitField(count, "");
        await().ignoreExceptions().until(() -> new Outbox(store).waiting(receiver.key()) == 0);
    }

    @Test
    void aWarningThatBecomesCriticalIsANewAlertOnceAndStaysItsWorst() throws IOException {
        Finding mild = at(0, "degraded", Severity.WARNING);
        Finding.Figures figures = new Finding.Figures(null, null, null, 75.0, null);
        Finding peak = new Finding("flapping", mild.place(), Severity.CRITICAL, figures, "75%", List.of("1005"));
        try (Inbox slack = new Inbox();
                Inbox alertmanager = new Inbox()) {
            Receiver[] all = {inbox.as(Form.WEBHOOK), slack.as(Form.SLACK), alertmanager.as(Form.ALERTMANAGER)};
            try (Incidents incidents = start(all)) {
                sweep(incidents, 2, mild);
                inbox.awaitField(1, "");
                incidents.acknowledge(FABRIC, 1, "mine", "alice");
            }
            try (Incidents incidents = start(all)) {
                incidents.silence(FABRIC, new Silence(now, now + STEP, "recabling", null, null, null, null), null);
                sweep(incidents, 1, peak);
                incidents.catchUp();
                await().during(Duration.ofMillis(200)).until(() -> inbox.taken.size() == 1);
                sweep(incidents, 1, mild);
                inbox.awaitField(2, "");
            }
            try (Incidents incidents = start(all)) {
                sweep(incidents, 1, peak);
                sweep(incidents, 1, mild);
                sweep(incidents, 2);
                assertThat(inbox.awaitField(3, "/commonLabels/severity"))
                        .containsExactly("warning", "critical", "critical");
                assertThat(slack.awaitField(3, "/text").get(1)).contains("has become critical", "75%");
                awaitDelivery(all[2], alertmanager, 3);

                assertThat(incidents.list(FABRIC, EVER, false, "1005", 9))
                        .singleElement()
                        .satisfies(stored -> {
                            assertThat(stored.incident().worst())
                                    .isEqualTo(peak.with(peak.place(), peak.severity(), List.of("41", "1005")));
                            assertThat(stored.incident().latest()).isEqualTo(mild);
                        });
                assertThat(incidents.list(FABRIC, EVER, null, "100", 9)).isEmpty();
            }
            assertThat(slack.taken).hasSize(3);
            assertThat(alertmanager.taken)
                    .filteredOn(alerts -> alerts.size() == 2)
                    .singleElement()
                    .satisfies(alerts -> {
                        assertThat(alerts.at("/0/labels/severity").asText()).isEqualTo("critical");
                        assertThat(alerts.get(0).has("endsAt")).isFalse();
                        assertThat(alerts.at("/1/labels"))
                                .isEqualTo(alertmanager.taken.get(0).at("/0/labels"));
                        assertThat(alerts.get(1).has("endsAt")).isTrue();
                    });
        }
        List<String> prints = inbox.awaitField(3, "/alerts/0/fingerprint");
        assertThat(prints.get(1)).isEqualTo(prints.get(2)).isNotEqualTo(prints.get(0));
        assertThat(inbox.awaitField(3, "/status")).containsExactly("firing", "firing", "resolved");
        assertThat(inbox.taken.get(1).at("/alerts/1/fingerprint").asText()).isEqualTo(prints.get(0));
    }

    @Test
    void incidentsThatWereDatedAYearAheadGoOnWithTheRightSweeps() {
        try (Incidents incidents = start()) {
            sweep(incidents, 2, ROOT);
            long right = now;
            now += Duration.ofDays(365).toNanos();
            sweep(incidents, 6, ROOT, CABLE);
            now = right;
        }
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            inbox.awaitField(2, "");
            sweep(incidents, 6, CABLE);
            inbox.awaitField(5, "");
            assertThat(incidents.list(FABRIC, new TimeRange(origin, now), null, null, 9))
                    .extracting(IncidentsTest::life)
                    .containsExactly(
                            tuple("flapping", origin + 2 * STEP, now - STEP, true),
                            tuple("collidingRoutes", origin, origin + 2 * STEP, false));
            assertThat(incidents.list(FABRIC, EVER, true, null, 9)).hasSize(1);
            assertThat(inbox.awaitField(5, "/alerts/0/endsAt"))
                    .allMatch(end -> Instant.parse(end).isBefore(Instant.now()));
        }
    }

    @Test
    void aSweepThatWasSetAsideIsAnIncidentUntilRightOnesFollow() {
        try (Incidents incidents = start(inbox.as(Form.WEBHOOK))) {
            Slot ahead = new Slot(now + Duration.ofDays(365).toNanos(), STEP);
            incidents.accept(new FutureSweep(FABRIC, new Origin("east", "mad", Provenance.MEASURED), ahead));
            assertThat(inbox.awaitField(1, "/commonLabels/alertname")).containsExactly("clockAhead");
            sweep(incidents, 2);
            assertThat(inbox.awaitField(2, "/status")).containsExactly("firing", "resolved");
            assertThat(incidents.require(FABRIC, 1).incident().worst().sentence())
                    .contains("collector east", "future");
        }
    }

    @Test
    void eachReceiverHearsWhatPassesItsFilterAndTheEndOfJustThat() throws IOException {
        try (Inbox pager = new Inbox();
                Inbox chat = new Inbox()) {
            try (Incidents incidents = start(
                    pager.as(Form.WEBHOOK, "severity=critical", "fabric=ha*"),
                    chat.as(Form.WEBHOOK, "severity=warning", "kind!=congestion"),
                    chat.as(Form.WEBHOOK, "kind=degraded", "provenance=measured"),
                    inbox.as(Form.WEBHOOK))) {
                sweep(incidents, 2, ROOT, at(1, "degraded", Severity.WARNING));
                inbox.awaitField(2, "");
                sweep(incidents, 1, ROOT, CABLE);
                inbox.awaitField(3, "");
                awaitDelivery(inbox.as(Form.WEBHOOK), inbox, 3);
                awaitDelivery(pager.as(Form.WEBHOOK), pager, 1);
                awaitDelivery(chat.as(Form.WEBHOOK), chat, 1);
            }
            Receiver[] changed = {
                pager.as(Form.WEBHOOK, "fabric=other"), chat.as(Form.WEBHOOK, "fabric=other"), inbox.as(Form.WEBHOOK)
            };
            try (Incidents incidents = start(changed)) {
                sweep(incidents, 6);
                inbox.awaitField(5, "");
                awaitDelivery(changed[0], pager, 2);
                awaitDelivery(changed[1], chat, 2);
            }
            assertThat(pager.awaitField(2, "/commonLabels/severity")).containsExactly("critical", "critical");
            assertThat(chat.awaitField(2, "/commonLabels/severity")).containsExactly("warning", "warning");
            for (Inbox each : List.of(pager, chat)) {
                assertThat(each.awaitField(2, "/status")).containsExactly("firing", "resolved");
                assertThat(each.taken).allMatch(message -> message.get("alerts").size() == 1);
                assertThat(each.taken.get(1).get("commonLabels"))
                        .isEqualTo(each.taken.get(0).get("commonLabels"));
            }
        }
    }

    @Test
    void anAlertHasTheLabelsOfTheMetricsAndLinksToItsIncident() {
        try (Incidents incidents = start(inbox.as(Form.ALERTMANAGER, "host=" + hostAt(TO_HOSTS[0])))) {
            sweep(incidents, 2, CABLE, at(TO_HOSTS[0], "slowHost", Severity.WARNING));
            assertThat(inbox.awaitField(2, "/0/generatorURL"))
                    .containsOnly("https://weir.example/site/#/fabrics/hall/incidents?n=2");
        }
        assertThat(inbox.taken.get(0).at("/0/labels").propertyStream())
                .extracting(Map.Entry::getKey, label -> label.getValue().asText())
                .contains(
                        tuple("kind", "slowHost"),
                        tuple(
                                "name",
                                TOPOLOGY.node(TOPOLOGY.source(TO_HOSTS[0])).name()),
                        tuple("simulated", "true"),
                        tuple("host", hostAt(TO_HOSTS[0])),
                        tuple("job_id", "41"));
    }

    private static String hostAt(int link) {
        return new Hosts(TOPOLOGY, HostRule.DEFAULT)
                .hostOf(TOPOLOGY.target(link))
                .orElseThrow();
    }

    @Test
    void aSilenceOfOneHostDoesNotHideAnIncidentThatLiesElsewhereToo() {
        try (Incidents incidents = start()) {
            sweep(
                    incidents,
                    2,
                    at(TO_HOSTS[0], "collidingRoutes", Severity.WARNING),
                    at(TO_HOSTS[1], "collidingRoutes", Severity.WARNING));
            incidents.catchUp();
            for (int link : List.of(TO_HOSTS[0], TO_HOSTS[1])) {
                assertThat(incidents.require(FABRIC, 1).isSilenced(incidents.silences(FABRIC)))
                        .isFalse();
                incidents.silence(FABRIC, new Silence(origin, now, "work", hostAt(link), null, null, null), null);
            }
            assertThat(incidents.require(FABRIC, 1).isSilenced(incidents.silences(FABRIC)))
                    .isTrue();
        }
    }

    @Test
    void aReceiverShowsOnlyItsHost() {
        assertThat(Receiver.parse(Form.SLACK, "https://me:word@127.0.0.1/T0/secret?key=1", Filter.NONE, Inbox.PAGE))
                .hasToString("slack at 127.0.0.1");
    }
}
