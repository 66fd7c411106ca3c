package weir.analytics.cables;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.analytics.Finding.Severity;
import weir.analytics.health.CableEnd;
import weir.analytics.health.Fault;
import weir.analytics.health.FaultText;
import weir.fabric.PortId;
import weir.fabric.topology.NodeKind;

/**
 * One line of the work list: a cable with its faults and its record, or a whole node with its faults.
 *
 * @param end that of its worst fault, if it has any
 * @param faults the most severe first
 * @param record null where there is no cable with two ends
 */
public record CableEntry(
        CableEnd end,
        @Nullable CableEnd peer,
        List<Fault> faults,
        @Nullable CableRecord record) {

    private static final Comparator<CableEntry> MOST_URGENT_FIRST = Comparator.comparingInt(
                    (CableEntry entry) -> entry.faults.isEmpty() || !entry.needsAttention()
                            ? 0
                            : entry.faults.get(0).severity().ordinal())
            .thenComparing(entry -> entry.state().isOpen())
            .thenComparingInt(CableEntry::failures)
            .reversed();

    /**
     * Every cable and node that has a fault or a record, once each, and the most urgent first.
     *
     * @param faults the most severe first, as a report has them
     */
    public static List<CableEntry> of(List<Fault> faults, List<CableRecord> records) {
        Map<PortId, CableRecord> byPort = new HashMap<>();
        records.forEach(record -> byPort.put(record.peer().port(), record));
        records.forEach(record -> byPort.put(record.end().port(), record));
        List<CableEntry> entries = new ArrayList<>();
        Set<PortId> listed = new HashSet<>();
        faults.stream()
                .filter(fault -> !fault.kind().concernsManagement())
                .collect(Collectors.groupingBy(Fault::place, LinkedHashMap::new, Collectors.toList()))
                .forEach((place, own) -> {
                    Fault worst = own.get(0);
                    Optional<CableRecord> known = worst.ports().stream()
                            .map(byPort::get)
                            .filter(Objects::nonNull)
                            .findFirst();
                    known.ifPresent(record -> listed.add(record.end().port()));
                    entries.add(new CableEntry(worst.end(), worst.peer(), own, known.orElseGet(() -> unwatched(own))));
                });
        records.stream()
                .filter(record -> !listed.contains(record.end().port()))
                .forEach(record -> entries.add(new CableEntry(record.end(), record.peer(), List.of(), record)));
        entries.sort(MOST_URGENT_FIRST);
        return entries;
    }

    /** Of one cable, whose record may be blank. */
    public static CableEntry of(List<Fault> faults, CableRecord cable) {
        List<Fault> own = faults.stream()
                .filter(fault -> fault.ports().stream().anyMatch(cable::touches))
                .toList();
        CableRecord record = cable.history().isEmpty() && !own.isEmpty() ? unwatched(own) : cable;
        return new CableEntry(cable.end(), cable.peer(), own, Objects.requireNonNullElse(record, cable));
    }

    /** The record that a cable would have if its faults had been found live, and not in sweeps that were stored. */
    private static @Nullable CableRecord unwatched(List<Fault> faults) {
        CableEnd peer = faults.get(0).peer();
        if (peer == null) {
            return null;
        }
        CableRecord blank = CableRecord.blank(faults.get(0).end(), peer);
        return faults.stream()
                .filter(Fault::blamesCable)
                .findFirst()
                .map(fault -> blank.with(CableEvent.seen(CableEvent.Step.SUSPECT, fault.firstNanos(), "", fault)))
                .orElse(blank);
    }

    public CableState state() {
        return record == null ? CableState.IN_SERVICE : record.state();
    }

    public int failures() {
        return record == null ? 0 : record.failures();
    }

    /** Whether it has a fault that is more than worth knowing. The fabric's state counts just these. */
    public boolean needsAttention() {
        return faults.stream().anyMatch(fault -> fault.severity() != Severity.INFO);
    }

    /** Whether the text is part of a name, port, GUID, rack, serial number or ticket, in any letter case. */
    public boolean mentions(String text) {
        String wanted = text.strip().toLowerCase(Locale.ROOT);
        Stream<CableEnd> ends = record == null ? Stream.of(end) : Stream.of(record.end(), record.peer());
        return Stream.concat(
                        ends.flatMap(side -> Stream.of(
                                side.name() + "/" + side.port().port(),
                                side.port().toString(),
                                side.location(),
                                side.serial())),
                        Stream.ofNullable(record).map(CableRecord::ticket))
                .anyMatch(
                        known -> known != null && known.toLowerCase(Locale.ROOT).contains(wanted));
    }

    /** What is wrong, or else what last was. May be empty. */
    public String cause() {
        if (faults.isEmpty() && record != null) {
            return record.history().stream()
                    .filter(event -> event.fault() != null || event.step() == CableEvent.Step.CHECK_FAILED)
                    .reduce((earlier, later) -> later)
                    .map(CableEvent::text)
                    .orElse("");
        }
        return faults.stream().map(fault -> FaultText.of(fault).cause()).collect(Collectors.joining(" "));
    }

    /** What to do next. Empty if there is nothing. */
    public String action() {
        boolean stillBlamed = record == null || state() == CableState.SUSPECT || isWithATechnician();
        Stream<String> remedies = Stream.concat(faults.stream(), takenOutFor().stream())
                .filter(fault -> stillBlamed || !fault.blamesCable())
                .filter(fault -> fault.severity() != Severity.INFO || !needsAttention())
                .map(fault -> FaultText.of(fault).action())
                .distinct();
        return Stream.concat(remedies, nextStep().stream()).collect(Collectors.joining(" "));
    }

    /** A link that is taken out shows its fault no more, but the technician still needs the remedy. */
    private Optional<Fault> takenOutFor() {
        if (record == null || !isWithATechnician() || faults.stream().anyMatch(Fault::blamesCable)) {
            return Optional.empty();
        }
        Fault last = null;
        for (CableEvent event : record.history()) {
            if (event.step() == CableEvent.Step.VERIFIED || event.step() == CableEvent.Step.BACK) {
                last = null;
            } else if (event.fault() != null) {
                last = event.fault();
            }
        }
        return Optional.ofNullable(last);
    }

    private boolean isWithATechnician() {
        return state() == CableState.OUT_OF_SERVICE || state() == CableState.TICKETED;
    }

    private Optional<String> nextStep() {
        return Optional.ofNullable(record).map(cable -> switch (cable.state()) {
            case IN_SERVICE, SUSPECT, BACK -> null;
            case OUT_OF_SERVICE, TICKETED -> "Mark it repaired when the work is done.";
            case REPAIRED ->
                Optional.ofNullable(cable.check()).map(RepairCheck::sentence).orElse("It is under check.");
            case CHECK_FAILED ->
                "The repair has not helped. Replace the cable, or try other ports if it is new, and mark it repaired.";
            case VERIFIED ->
                "The link may return to service"
                        + (cable.peer().kind() == NodeKind.ADAPTER ? ", and as for this cable, so may its host." : ".");
        });
    }
}
