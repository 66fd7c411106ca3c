package weir.cli.site;

import static weir.cli.output.Terminal.column;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.cli.output.Terminal;
import weir.fabric.Names;
import weir.fabric.Provenance;
import weir.json.operation.IncidentJson;
import weir.json.operation.IncidentJson.IncidentPlaceJson;

/** Incidents for a person to read. */
record IncidentsText(Terminal text) {
    private static final int JOBS_IN_A_ROW = 2;
    private static final int JOBS_SHOWN = 20;

    /** @param state the word that goes before "incident", with its space */
    void list(List<IncidentJson> incidents, String state) {
        if (incidents.isEmpty()) {
            text.line("No " + state + "incidents were found.");
            return;
        }
        text.table(
                Wording.count(incidents.size(), state + "incident") + mark(incidents.get(0)),
                incidents.stream(),
                column("NUMBER", IncidentJson::number),
                column("SEVERITY", incident -> Wording.word(incident.severity())),
                column("KIND", IncidentJson::kind),
                column("WHERE", IncidentsText::where),
                column("BEGAN", incident -> StatusText.second(incident.start())),
                column("LASTED", IncidentsText::lasted),
                column("STATE", IncidentsText::state),
                column("JOBS", incident -> Names.some(incident.jobs(), JOBS_IN_A_ROW)));
    }

    void show(IncidentJson incident) {
        text.line("Incident " + incident.number() + mark(incident) + ": " + Wording.word(incident.severity()) + ", "
                + state(incident));
        text.line(incident.sentence());
        text.line("");
        fact("Began", StatusText.second(incident.start()));
        fact(
                incident.end() == null ? "Last seen" : "Ended",
                StatusText.second(incident.lastSeen()) + ", after " + lasted(incident));
        fact("Kinds", String.join(", ", incident.kinds()));
        Double lostGpus = incident.figures().lostGpus();
        if (lostGpus != null && lostGpus > 0) {
            fact("At worst", String.format(Locale.ROOT, "up to %.1f GPU-hours lost an hour", lostGpus));
        }
        if (incident.now() != null && !incident.now().sentence().equals(incident.sentence())) {
            fact("Latest", incident.now().sentence());
        }
        if (!incident.jobs().isEmpty()) {
            fact("Jobs", Names.some(incident.jobs(), JOBS_SHOWN));
        }
        for (int i = 0; i < incident.places().size(); i++) {
            fact(i == 0 ? "Where" : "", link(incident.places().get(i)));
        }
        incident.acknowledgements()
                .forEach(taken -> fact(
                        "Taken on",
                        StatusText.second(taken.at())
                                + (taken.by() == null ? "" : " by " + taken.by())
                                + (taken.comment().isEmpty() ? "" : ": " + taken.comment())));
    }

    private void fact(String name, Object value) {
        text.line(String.format(Locale.ROOT, "  %-10s %s", name, value));
    }

    private static String where(IncidentJson incident) {
        IncidentPlaceJson first = incident.places().get(0);
        int more = incident.places().size() - 1;
        return (first.host() == null || first.host().equals(first.name().split(" ", 2)[0]) ? "" : first.host() + " on ")
                + port(incident.name(), incident.port())
                + (more > 0 ? " and " + more + " more" : "");
    }

    private static String link(IncidentPlaceJson place) {
        return port(place.name(), place.port())
                + (place.peerGuid() == null
                        ? ""
                        : " to "
                                + port(
                                        Objects.requireNonNullElse(
                                                place.peerName(),
                                                place.peerGuid().toString()),
                                        place.peerPort()));
    }

    static String port(String name, @Nullable Integer port) {
        return name + (port == null || port == 0 ? "" : " port " + port);
    }

    private static String lasted(IncidentJson incident) {
        return Wording.span(
                (double) Duration.between(incident.start(), incident.lastSeen()).toSeconds());
    }

    private static String state(IncidentJson incident) {
        return (incident.end() == null ? "open" + lastSeen(incident) : "ended")
                + (incident.acknowledged() == null ? "" : ", acknowledged")
                + (incident.silenced() ? ", silenced" : "");
    }

    /** An incident stays open for some minutes after its last sign, and should not look as if its trouble went on. */
    static String lastSeen(IncidentJson incident) {
        Duration ago = Duration.between(incident.lastSeen(), Instant.now());
        return incident.end() != null || ago.toMinutes() < 1
                ? ""
                : ", last seen " + Wording.span((double) ago.toSeconds()) + " ago";
    }

    private static String mark(IncidentJson incident) {
        return incident.provenance() == Provenance.SIMULATED ? " (simulated)" : "";
    }
}
