package weir.formats.envelope;

import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import weir.fabric.sweep.DocumentKind;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;

/** The collectors of a fabric that were heard lately, with the documents that each last had. */
final class KnownCollectors {
    /** A collector that is silent for this many slots in a row is no longer waited for. */
    private static final int MAX_SILENT_SLOTS = 3;

    private final Map<String, Member> members = new TreeMap<>();
    private FabricState state = FabricState.UNKNOWN;

    private static final class Member {
        final Map<DocumentKind, Object> documents = new EnumMap<>(DocumentKind.class);
        Slot lastEnded = new Slot(Long.MIN_VALUE, 1);
        int silentSlots;

        /** Whether it sweeps less often than the slot's collector, and its last sweep still stands. */
        boolean rests(Slot slot) {
            return lastEnded.lengthNanos() > slot.lengthNanos()
                    && lastEnded.startNanos() < slot.startNanos()
                    && slot.startNanos() < lastEnded.endNanos();
        }
    }

    void heard(String collector) {
        member(collector).silentSlots = 0;
    }

    void ended(String collector, Slot slot) {
        member(collector).lastEnded = slot;
    }

    /** Those that owe a part of this slot. */
    Stream<String> expectedIn(Slot slot) {
        return members.keySet().stream().filter(collector -> !member(collector).rests(slot));
    }

    /** Whether no other collector can still come. Ends keep their order, so one that ended a later slot skipped this. */
    boolean isAllIn(Slot slot, Set<String> present) {
        return expectedIn(slot)
                .allMatch(collector -> present.contains(collector)
                        || member(collector).lastEnded.startNanos() > slot.startNanos());
    }

    /** Notes who took part in a slot, and gives its state. */
    FabricState close(Slot slot, Map<String, SweepPart> parts) {
        members.values().forEach(member -> member.silentSlots += member.rests(slot) ? 0 : 1);
        parts.forEach((collector, part) -> {
            heard(collector);
            part.update(member(collector).documents);
        });
        members.values().removeIf(member -> member.silentSlots >= MAX_SILENT_SLOTS);
        if (parts.values().stream().anyMatch(SweepPart::tellsState)) {
            state = FabricState.of(members.values().stream()
                    .flatMap(member -> member.documents.values().stream())
                    .toList());
        }
        return state;
    }

    private Member member(String collector) {
        return members.computeIfAbsent(collector, unused -> new Member());
    }
}
