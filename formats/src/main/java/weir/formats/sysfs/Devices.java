package weir.formats.sysfs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.counters.Register;
import weir.formats.PortCounters;
import weir.formats.Warning;
import weir.formats.draft.Draft;
import weir.formats.draft.PortAddress;
import weir.formats.draft.PortValues;
import weir.formats.draft.Room;
import weir.formats.input.Problems;
import weir.formats.reader.Place;

/**
 * Gathers attributes by device, in any order, and hands on their counters at the end. An attribute that comes again
 * starts a new reading of its device. A reading that does not say who it is takes that from the readings around it.
 */
final class Devices {
    private final Map<String, List<Reading>> byPath = new LinkedHashMap<>();

    private record Value(String text, Place place, int line, OptionalLong nanos) {}

    private record Reading(Map<SysfsPath, Value> values) {}

    /** @param scope keeps apart devices of the same path, as those in two files of grep's output */
    void add(String scope, SysfsPath path, String text, Place place, OptionalLong nanos) {
        if (!path.isUsed()) {
            return;
        }
        place.draft().room().take(Room.Item.ROW);
        List<Reading> readings = byPath.computeIfAbsent(scope + "\n" + path.device(), key -> new ArrayList<>());
        if (readings.isEmpty() || readings.get(readings.size() - 1).values().containsKey(path)) {
            readings.add(new Reading(new LinkedHashMap<>()));
        }
        readings.get(readings.size() - 1).values().put(path, new Value(text, place, place.line(), nanos));
    }

    void finish(Draft draft) {
        byPath.forEach((device, readings) -> {
            Map<SysfsPath, Value> identity = new HashMap<>();
            readings.forEach(reading -> identityOf(reading).forEach(identity::putIfAbsent));
            for (Reading reading : readings) {
                identity.putAll(identityOf(reading));
                Map<SysfsPath, Value> all = new LinkedHashMap<>(reading.values());
                all.putAll(identity);
                all.keySet().stream()
                        .filter(SysfsPath::isCounter)
                        .map(SysfsPath::port)
                        .distinct()
                        .forEach(port -> addPort(device, port, all, draft));
            }
        });
    }

    private static Map<SysfsPath, Value> identityOf(Reading reading) {
        Map<SysfsPath, Value> identity = new HashMap<>(reading.values());
        identity.keySet().removeIf(SysfsPath::isCounter);
        return identity;
    }

    private static void addPort(String device, int number, Map<SysfsPath, Value> all, Draft draft) {
        Map<String, Value> own = new LinkedHashMap<>();
        all.forEach((path, value) -> {
            if (path.port() == number || path.port() == SysfsPath.DEVICE) {
                own.put(path.attribute(), value);
            }
        });
        SysfsPort port = new SysfsPort(own.entrySet().stream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().text())));
        Map<Register, Long> counters = port.counters(file -> {
            Value value = Objects.requireNonNull(own.get(file));
            value.place().warnAt(value.line(), file + " is not a count: " + Problems.quote(value.text()));
        });
        if (counters.isEmpty()) {
            return;
        }
        Value timed = Objects.requireNonNull(own.get(own.keySet().stream()
                .filter(SysfsPort.COUNTER_FILES::containsKey)
                .min(Comparator.comparing(file -> !file.endsWith("port_xmit_data")))
                .orElseThrow()));
        Guid guid = port.guid().orElse(null);
        Lid lid = port.lid().orElse(null);
        if (port.isEthernet() || (guid == null && lid == null)) {
            Warning why = port.isEthernet()
                    ? null
                    : new Warning(
                            timed.place().file().name(),
                            timed.line(),
                            "port " + number + " has no node_guid or lid beside it; its counters are left out");
            draft.counters()
                    .addApart(
                            (guid != null ? guid.toString() : device) + "/" + number,
                            new PortCounters(guid, lid, number, Collections.unmodifiableMap(counters)),
                            why);
        } else {
            PortValues values = new PortValues();
            counters.forEach(values::put);
            timed.place().counters().add(new PortAddress(guid, lid, number), timed.line(), timed.nanos(), values);
        }
    }
}
