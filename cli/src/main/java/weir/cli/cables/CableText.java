package weir.cli.cables;

import static weir.cli.output.Terminal.column;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Wording;
import weir.analytics.cables.CableState;
import weir.cli.output.Terminal;
import weir.json.analysis.FaultJson.FaultPeerJson;
import weir.json.cables.CableRecordJson;
import weir.json.cables.CableRecordJson.CableEventJson;
import weir.json.cables.CableRecordJson.CableHistoryJson;
import weir.json.cables.CableRecordJson.CableRecordsJson;

/** The records of cables for a terminal. Each end is written as {@code weir cable} takes it. */
record CableText(Terminal terminal) {
    void list(CableRecordsJson list, boolean filtered) {
        List<CableRecordJson> cables = list.cables();
        if (cables.isEmpty()) {
            terminal.line(filtered ? "No cable matches." : "No bad cable found, and none is being repaired.");
            return;
        }
        table("Need attention", cables.stream().filter(cable -> cable.needsAttention() && !isNode(cable)));
        table("Switches and hosts", cables.stream().filter(CableText::isNode));
        table("Other cables", cables.stream().filter(cable -> !cable.needsAttention() && !isNode(cable)));
        terminal.line("");
        if (list.total() > cables.size()) {
            terminal.line("These are " + cables.size() + " of " + list.total() + ". For more, raise --limit.");
        }
        terminal.line("'weir cable END' says what to do about one.");
    }

    private void table(String title, Stream<CableRecordJson> some) {
        List<CableRecordJson> cables = some.toList();
        terminal.table(
                title + ": " + cables.size(),
                cables.stream(),
                column("END", (CableRecordJson cable) -> name(cable.a())),
                column("OTHER END", (CableRecordJson cable) -> name(cable.b())),
                column("RACK", CableText::racks)
                        .onlyIf(cables.stream().anyMatch(cable -> !racks(cable).isEmpty())),
                column("STATE", CableText::state),
                column("SINCE", (CableRecordJson cable) -> time(cable.since())),
                column("FAULTS", CableText::faults),
                column("FAILED", CableText::failures),
                column("TICKET", (CableRecordJson cable) -> Objects.toString(cable.ticket(), "")));
    }

    void history(CableHistoryJson answer) {
        CableRecordJson cable = answer.cable();
        Stream.of(cable.a(), cable.b()).filter(Objects::nonNull).forEach(end -> fact("End", describe(end)));
        fact("State", state(cable) + (cable.since() == null ? "" : ", since " + time(cable.since())));
        fact("Ticket", Objects.toString(cable.ticket(), ""));
        fact("Failed", failures(cable));
        cable.faults().forEach(fault -> fact("Fault", Wording.word(fault.severity()) + ": " + fault.cause()));
        fact("Next", cable.action());
        terminal.table(
                "History",
                answer.history().stream(),
                column("WHEN", (CableEventJson event) -> time(event.at())),
                column(
                        "WHAT",
                        (CableEventJson event) ->
                                (words(event.step()) + " " + Objects.toString(event.ticket(), "")).strip()),
                column("WHO", (CableEventJson event) -> Objects.toString(event.by(), "Weir")),
                column("COMMENT", CableEventJson::comment));
    }

    private void fact(String label, String text) {
        if (!text.isEmpty()) {
            terminal.line("%-8s%s".formatted(label, text));
        }
    }

    private static boolean isNode(CableRecordJson cable) {
        return cable.a().port() == 0;
    }

    private static String name(@Nullable FaultPeerJson end) {
        return end == null ? "" : end.name() + (end.port() == 0 ? "" : "/" + end.port());
    }

    private static String describe(FaultPeerJson end) {
        return Stream.of(
                        name(end),
                        end.label() == null || end.label().equals(Integer.toString(end.port()))
                                ? null
                                : "labelled " + end.label(),
                        end.location(),
                        end.serial() == null ? null : "serial " + end.serial(),
                        end.guid().toString())
                .filter(Objects::nonNull)
                .collect(Collectors.joining("; "));
    }

    private static String racks(CableRecordJson cable) {
        return Stream.of(cable.a(), cable.b())
                .filter(Objects::nonNull)
                .map(FaultPeerJson::location)
                .filter(Objects::nonNull)
                .collect(Collectors.joining(" to "));
    }

    private static String state(CableRecordJson cable) {
        if (isNode(cable)) {
            return "";
        }
        return words(cable.state())
                + (cable.check() == null
                        ? ""
                        : ", check at " + Wording.percent(cable.check().progress()))
                + (cable.outOfService() && cable.state() != CableState.OUT_OF_SERVICE ? ", out of service" : "");
    }

    private static String faults(CableRecordJson cable) {
        return cable.faults().stream()
                .map(fault -> Wording.word(fault.kind()) + " (" + Wording.word(fault.severity()) + ")")
                .collect(Collectors.joining(", "));
    }

    private static String failures(CableRecordJson cable) {
        return cable.repeatOffender()
                ? cable.failures() + " times: repeat offender"
                : cable.failures() == 1 ? "once" : "";
    }

    private static String time(@Nullable Instant time) {
        return time == null ? "" : time.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
