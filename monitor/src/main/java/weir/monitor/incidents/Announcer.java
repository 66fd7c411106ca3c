package weir.monitor.incidents;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import weir.analytics.Finding;
import weir.analytics.Wording;
import weir.analytics.report.Diagnosis;
import weir.analytics.verdicts.Verdict;
import weir.fabric.FabricId;
import weir.fabric.Provenance;
import weir.fabric.jobs.Job;
import weir.fabric.topology.Node;
import weir.store.IncidentTable;
import weir.store.Outbox;
import weir.store.StoredIncident;
import weir.store.StoredIncident.Announcement;

/**
 * Decides what each receiver is still to hear of an incident: its opening, its rise to critical, and its end. Whoever
 * heard of it hears of its end, whatever the filters and silences say by then.
 *
 * @param diagnoses each fabric's latest
 */
record Announcer(List<Receiver> receivers, Function<FabricId, Optional<Diagnosis>> diagnoses)
        implements IncidentTable.Teller {
    @Override
    public IncidentTable.Telling tell(StoredIncident stored, boolean silenced) {
        Map<String, Announcement> told = new HashMap<>(stored.announcements());
        List<Outbox.Letter> letters = new ArrayList<>();
        for (Receiver receiver : receivers) {
            Announcement known = stored.announcementTo(receiver.key());
            boolean isNews = known == null
                    || known.severity().compareTo(stored.incident().worst().severity()) < 0;
            if (isNews && !silenced && receiver.wants(stored)) {
                Announcement alert = new Announcement(labels(stored), known != null);
                letters.add(new Outbox.Letter(receiver.key(), Payloads.firing(receiver, stored, alert, known)));
                told.put(receiver.key(), alert);
                known = alert;
            }
            if (known != null && !stored.incident().open()) {
                letters.add(new Outbox.Letter(receiver.key(), Payloads.resolved(receiver, stored, known)));
            }
        }
        return new IncidentTable.Telling(letters, told);
    }

    /** Those that the metrics have too are spelled as there. As in Prometheus, an empty one is left out. */
    private Map<String, String> labels(StoredIncident stored) {
        Finding worst = stored.incident().worst();
        Map<String, String> labels = new LinkedHashMap<>();
        labels.put("alertname", worst.kind());
        labels.put("kind", worst.kind());
        labels.put("severity", Wording.word(worst.severity()));
        labels.put("fabric", stored.fabric().value());
        labels.put("incident", Long.toString(stored.number()));
        labels.put("node", stored.site().nodeName());
        labels.put(
                "name",
                worst.place().equals(Finding.WHOLE_FABRIC)
                        ? ""
                        : diagnoses
                                .apply(stored.fabric())
                                .flatMap(latest ->
                                        latest.topology().node(worst.place().guid()))
                                .map(Node::name)
                                .orElse(stored.site().nodeName()));
        labels.put("guid", worst.place().guid().toString());
        labels.put("port", Integer.toString(worst.place().port()));
        labels.put("provenance", Wording.word(stored.site().provenance()));
        labels.put("simulated", Boolean.toString(stored.site().provenance() == Provenance.SIMULATED));
        stored.hosts().stream().findFirst().ifPresent(host -> labels.put("host", host));
        slowestJob(stored).ifPresent(job -> {
            labels.put("job_id", job.id());
            labels.put("job_name", job.name());
        });
        labels.values().removeIf(String::isEmpty);
        return labels;
    }

    /** Verdicts come with the most slowed first. */
    private Optional<Job> slowestJob(StoredIncident stored) {
        List<String> touched = stored.incident().latest().jobs();
        return diagnoses.apply(stored.fabric()).stream()
                .flatMap(latest -> latest.verdicts().stream())
                .map(Verdict::job)
                .filter(job -> touched.contains(job.id()))
                .findFirst()
                .or(() -> touched.stream().findFirst().map(id -> new Job(id, "", List.of())));
    }
}
