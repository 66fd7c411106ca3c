package weir.cli.site;

import static weir.analytics.Wording.count;
import static weir.analytics.Wording.span;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.cli.advice.AdviceStory;
import weir.cli.output.Terminal;
import weir.fabric.Provenance;
import weir.json.advice.AdviceStatusJson;
import weir.json.analysis.FaultJson;
import weir.json.analysis.SubnetManagerJson;
import weir.json.operation.FabricJson;
import weir.json.operation.IncidentJson;
import weir.json.operation.PipelineJson;
import weir.json.site.FabricSummaryJson;
import weir.json.site.FabricSummaryJson.CableCountJson;
import weir.json.site.FabricSummaryJson.FaultsSummaryJson;
import weir.json.site.FabricSummaryJson.HostsSummaryJson;
import weir.json.site.FabricSummaryJson.IncidentsSummaryJson;
import weir.json.site.FabricSummaryJson.JobsSummaryJson;
import weir.json.site.ReportWords;
import weir.json.site.SiteStatusJson;
import weir.monitor.pipeline.StageState;

/**
 * The status for a person to read: a line for each topic, with its worst few items below it.
 *
 * @param past whether a time was asked about
 */
record StatusText(Terminal text, boolean past) {
    private static final int SHOWN = 3;
    private static final String UNKNOWN = "unknown";

    void write(SiteStatusJson site) {
        pipeline(site.pipeline(), site.at());
        if (site.fabrics().isEmpty()) {
            text.line("");
            text.line("No sweep has arrived yet, so nothing is known of any fabric.");
        }
        site.fabrics().forEach(this::fabric);
        if (!site.otherRecordings().isEmpty()) {
            text.line("");
            text.line("Recordings, which --fabric shows: " + String.join(", ", site.otherRecordings()));
        }
    }

    private void pipeline(PipelineJson pipeline, Instant now) {
        text.line("Weir at " + second(now) + ": "
                + (pipeline.state() == StageState.OK ? "every stage is working." : heading(pipeline.state())));
        for (PipelineJson.StageJson stage : pipeline.stages()) {
            if (stage.state() != StageState.OK) {
                topic(
                        Wording.sentence(Wording.word(stage.stage())).replace(".", ""),
                        (stage.fabric() == null ? "" : stage.fabric() + ": ") + stage.summary() + " "
                                + Objects.requireNonNullElse(stage.remedy(), ""));
            }
        }
    }

    private void fabric(FabricSummaryJson summary) {
        FabricJson fabric = summary.fabric();
        text.line("");
        text.line(fabric.id() + (fabric.provenance() == Provenance.SIMULATED ? " (simulated)" : "") + ": "
                + heading(summary.state().level()) + " " + summary.state().sentence());
        data(fabric, summary.ageSeconds());
        jobs(summary.jobs());
        incidents(summary.incidents(), past || summary.ageSeconds() == null);
        cables(summary.faults(), summary.cableWork());
        hosts(summary.hosts());
        manager(summary.subnetManager());
        advice(summary.advice());
    }

    private void data(FabricJson fabric, @Nullable Double ageSeconds) {
        String when = ageSeconds == null
                ? "a recording, from " + second(fabric.firstSweep()) + " to " + second(fabric.lastSweep())
                : "last sweep " + span(ageSeconds) + " ago, one every " + span(fabric.intervalSeconds());
        topic("Data", when + "; " + fabric.portsRead() + " of " + count(fabric.ports(), "port") + " read");
        items(fabric.problems(), fabric.problems().size(), problem -> problem);
    }

    private void jobs(@Nullable JobsSummaryJson jobs) {
        if (jobs == null) {
            topic("Jobs", UNKNOWN);
            return;
        }
        String slowed = jobs.total() == 0 ? "none is known" : jobs.slowed() + " of " + jobs.total() + " slowed";
        topic(
                "Jobs",
                slowed
                        + (jobs.untold() > 0 ? ", cannot tell for " + jobs.untold() : "")
                        + (jobs.lostGbps() == null ? "" : "; " + Math.round(jobs.lostGbps()) + " Gb/s lost")
                        + (past ? " from " + second(jobs.start()) + " to " + second(jobs.end()) : ""));
        items(jobs.worst(), jobs.slowed(), job -> (job.id() + " " + job.name()).strip() + ": " + job.sentence());
    }

    private void incidents(@Nullable IncidentsSummaryJson incidents, boolean ofAPeriod) {
        if (incidents == null) {
            topic("Incidents", UNKNOWN + ": the database is away");
            return;
        }
        topic(
                "Incidents",
                (incidents.total() == 0 ? "none" : String.valueOf(incidents.total()))
                        + (ofAPeriod ? " in that time" : " open")
                        + (incidents.critical() > 0 ? ", " + incidents.critical() + " critical" : ""));
        items(incidents.worst(), incidents.total(), StatusText::incident);
    }

    private static String incident(IncidentJson incident) {
        return "#" + incident.number() + " " + Wording.word(incident.severity()) + " " + incident.kind()
                + (incident.name().isEmpty() ? "" : " at " + incident.name())
                + (incident.port() == 0 ? "" : " port " + incident.port()) + ", for "
                + span((double)
                        Duration.between(incident.start(), incident.lastSeen()).toSeconds())
                + IncidentsText.lastSeen(incident)
                + (incident.acknowledged() == null ? "" : ", acknowledged")
                + (incident.silenced() ? ", silenced" : "");
    }

    private void cables(@Nullable FaultsSummaryJson faults, List<CableCountJson> work) {
        String found =
                faults == null ? UNKNOWN : faults.total() == 0 ? "no fault found" : faults.total() + " with a fault";
        topic(
                "Cables",
                found
                        + work.stream()
                                .map(each ->
                                        "; " + each.cables() + " " + ReportWords.spaced(Wording.word(each.state())))
                                .collect(Collectors.joining()));
        if (faults != null) {
            items(faults.worst(), faults.total(), fault -> fault.cause().split("(?<=\\.) ", 2)[0]);
        }
    }

    private void hosts(@Nullable HostsSummaryJson hosts) {
        if (hosts == null) {
            topic("Hosts", UNKNOWN);
            return;
        }
        topic(
                "Hosts",
                (hosts.drain() == 0 ? "none" : String.valueOf(hosts.drain())) + " to drain"
                        + (hosts.unproven() > 0 ? "; " + hosts.unproven() + " unproven" : "")
                        + (hosts.resume() > 0 ? "; " + hosts.resume() + " may resume" : "")
                        + (hosts.unknown() > 0 ? "; cannot tell for " + hosts.unknown() : ""));
        items(hosts.worst(), hosts.drain(), host -> host.host() + ": " + host.reason());
        items(hosts.notes(), hosts.notes().size(), note -> note);
    }

    private void manager(@Nullable SubnetManagerJson subnet) {
        if (subnet == null) {
            topic("Manager", UNKNOWN);
            return;
        }
        String engine = subnet.engine().inForce();
        topic("Manager", subnet.sentence() + (engine == null ? "" : " It routes with " + engine + "."));
        items(subnet.faults(), subnet.faults().size(), FaultJson::cause);
    }

    private void advice(List<AdviceStatusJson> current) {
        List<String> lines = current.stream().map(AdviceStory::line).toList();
        topic("Advice", lines.isEmpty() ? "none in force" : lines.get(0));
        List<String> others = lines.stream().skip(1).toList();
        items(others, others.size(), line -> line);
    }

    private void topic(String name, String line) {
        text.line(String.format(Locale.ROOT, "  %-10s %s", name, line));
    }

    private <T> void items(List<T> worst, int total, Function<T, String> line) {
        worst.stream().limit(SHOWN).forEach(item -> topic("", "  " + line.apply(item)));
        if (total > SHOWN) {
            topic("", "  and " + (total - SHOWN) + " more");
        }
    }

    private static String heading(Enum<?> state) {
        return state.name().replace('_', ' ') + ".";
    }

    static Instant second(Instant time) {
        return time.truncatedTo(ChronoUnit.SECONDS);
    }
}
