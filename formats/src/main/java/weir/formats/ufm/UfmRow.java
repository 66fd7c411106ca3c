package weir.formats.ufm;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.fabric.counters.SwitchChip;
import weir.fabric.topology.LinkState;
import weir.formats.draft.PortLabels;
import weir.formats.input.WarningLog;
import weir.formats.profiles.CounterProfile;

/** The fields that a reader has found for one port at one time, not yet checked for saying which port that is. */
final class UfmRow {
    final int line;
    final Map<Field.Fact, String> facts = new EnumMap<>(Field.Fact.class);
    final Map<Register, Long> counters = new HashMap<>();
    final Map<Field.Figure, Double> figures = new HashMap<>();
    final List<Field.Unread> unread = new ArrayList<>(0);
    private final DataUnit unit;

    UfmRow(int line, DataUnit unit) {
        this.line = line;
        this.unit = unit;
    }

    /** @throws IllegalArgumentException if the text is no value of the field */
    void put(Field field, String text) {
        if (UfmValues.isAbsent(text)) {
            return;
        }
        if (field instanceof Field.Fact fact) {
            if (fact == Field.Fact.LABEL || fact == Field.Fact.PEER_LABEL) {
                PortLabels.requireNoDate(text);
            }
            facts.put(fact, text);
        } else if (field instanceof Field.Unread column) {
            unread.add(column);
        } else if (field instanceof Field.Figure figure) {
            double value = UfmValues.figure(figure, text);
            if (!Double.isNaN(value)) {
                figures.merge(figure, value, Math::min);
            }
        } else if (field instanceof Field.Count count && !text.equals("-1")) {
            count(count.meaning(), UfmValues.count(text));
        }
    }

    /** Like {@link #put}, but a bad value costs only itself. */
    void putOrWarn(Field field, String name, String text, Consumer<String> warn) {
        try {
            put(field, text);
        } catch (IllegalArgumentException e) {
            warn.accept(name + " is left out: " + WarningLog.quote(text) + " is not a value that it can have");
        }
    }

    private void count(CounterProfile.Meaning meaning, long value) {
        Counter counter = meaning.counter();
        Register register = unit.profile.register(counter, meaning.wide(), value);
        long raw = unit.profile.stored(register, value);
        if (counter.kind() == Counter.Kind.ERROR) {
            // Several columns may count the same events, and a device may keep only one of them.
            counters.merge(register, raw, (a, b) -> Long.compareUnsigned(a, b) >= 0 ? a : b);
        } else if (meaning.wide() || register.equals(counter.basic())) {
            counters.put(register, raw);
        } else {
            counters.putIfAbsent(register, raw);
        }
    }

    /** The node's GUID, else the port's, which is the same on a switch. */
    @Nullable
    Guid guid() {
        String text = facts.getOrDefault(
                Field.Fact.NODE_GUID, facts.getOrDefault(Field.Fact.PORT_GUID, facts.get(Field.Fact.SOURCE)));
        return UfmValues.guid(text);
    }

    @Nullable
    Guid guid(Field.Fact fact) {
        return UfmValues.guid(facts.get(fact));
    }

    Optional<LinkState> state() {
        return Stream.of(
                        LinkState.named(text(Field.Fact.STATE)),
                        LinkState.withCode(number(Field.Fact.STATE)),
                        LinkState.named(text(Field.Fact.PHYSICAL_STATE)
                                .toLowerCase(Locale.ROOT)
                                .replaceFirst("^(?:link[ _]?)?up$", "active")))
                .flatMap(Optional::stream)
                .reduce(LinkState::worse);
    }

    int number(Field.Fact fact) {
        return UfmValues.small(facts.get(fact));
    }

    /** UFM gives a number or the chip's name. 0 if unknown. */
    int deviceId() {
        int number = number(Field.Fact.DEVICE);
        return number >= 0 ? number : SwitchChip.idNamed(text(Field.Fact.DEVICE));
    }

    String text(Field.Fact fact) {
        return facts.getOrDefault(fact, "");
    }

    boolean namesAPort() {
        return facts.containsKey(Field.Fact.PORT)
                && (facts.containsKey(Field.Fact.NODE_GUID)
                        || facts.containsKey(Field.Fact.PORT_GUID)
                        || facts.containsKey(Field.Fact.SOURCE));
    }
}
