package weir.formats.sysfs;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.counters.Register;
import weir.formats.PortCounters;
import weir.formats.Warning;
import weir.formats.draft.Draft;
import weir.formats.draft.PortAddress;
import weir.formats.draft.PortValues;
import weir.formats.draft.Room;
import weir.formats.input.Timestamps;
import weir.formats.input.WarningLog;
import weir.formats.profiles.CounterProfile;
import weir.formats.reader.Place;

/**
 * Gathers attributes by device, in any order, and hands on their counters at the end. An attribute that comes again
 * starts a new reading of its device. A reading that does not say who it is takes that from the readings around it.
 */
final class Devices {
    private final Map<Device, List<Reading>> byDevice = new LinkedHashMap<>();

    /** @param file empty for a copy of the tree, whose paths are whole */
    private record Device(String file, String host, String path) {
        String name() {
            return path.substring(path.lastIndexOf('/') + 1);
        }

        /** What it shares with the devices that were read with it. A folder named for a time is a copy by itself. */
        String beside() {
            return file + "\n"
                    + (Timestamps.inName(name()).isPresent() ? path : path.substring(0, path.lastIndexOf('/') + 1));
        }
    }

    /** One reading of a port. */
    private record Found(Device device, int number, SysfsPort port, Map<Register, Long> counters, Value timed) {
        List<Object> claim() {
            return List.of(device.beside(), port.guid().isPresent() ? port.guid() : port.lid(), number);
        }

        boolean claimsAPort() {
            return !port.isEthernet() && !port.hasZeroGuid();
        }

        @Override
        public String toString() {
            return (device.host() + device.name() + " port " + number).strip();
        }
    }

    private record Value(String text, Place place, int line, OptionalLong nanos) {}

    private record Reading(Map<SysfsPath, Value> values) {}

    /** The file and the host keep apart devices of the same path, as those in two files of grep's output. */
    void add(String file, String host, SysfsPath path, String text, Place place, OptionalLong nanos) {
        if (!path.isUsed()) {
            return;
        }
        place.draft().room().take(Room.Item.ROW);
        List<Reading> readings =
                byDevice.computeIfAbsent(new Device(file, host, path.device()), key -> new ArrayList<>());
        if (readings.isEmpty() || readings.get(readings.size() - 1).values().containsKey(path)) {
            readings.add(new Reading(new LinkedHashMap<>()));
        }
        readings.get(readings.size() - 1).values().put(path, new Value(text, place, place.line(), nanos));
    }

    void finish(Draft draft) {
        List<Found> ports = new ArrayList<>();
        byDevice.forEach((device, readings) -> {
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
                        .forEach(port -> find(device, port, all).ifPresent(ports::add));
            }
        });
        Map<List<Object>, Map<Device, Optional<Lid>>> claims = new HashMap<>();
        ports.stream()
                .filter(Found::claimsAPort)
                .forEach(found -> claims.computeIfAbsent(found.claim(), first -> new LinkedHashMap<>())
                        .put(found.device(), found.port().lid()));
        ports.forEach(found -> hand(found, claims.getOrDefault(found.claim(), Map.of()), draft));
    }

    private static Map<SysfsPath, Value> identityOf(Reading reading) {
        Map<SysfsPath, Value> identity = new HashMap<>(reading.values());
        identity.keySet().removeIf(SysfsPath::isCounter);
        return identity;
    }

    private static Optional<Found> find(Device device, int number, Map<SysfsPath, Value> all) {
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
            value.place().warnAt(value.line(), file + " is not a count: " + WarningLog.quote(value.text()));
        });
        if (counters.isEmpty()) {
            return Optional.empty();
        }
        Value timed = Objects.requireNonNull(own.get(own.keySet().stream()
                .filter(CounterProfile.SYSFS.names()::containsKey)
                .min(Comparator.comparing(file -> !file.endsWith("port_xmit_data")))
                .orElseThrow()));
        return Optional.of(new Found(device, number, port, counters, timed));
    }

    /** @param rivals the LID of each device, this one among them, that says it has this port */
    private static void hand(Found found, Map<Device, Optional<Lid>> rivals, Draft draft) {
        SysfsPort port = found.port();
        Guid guid = port.guid().orElse(null);
        Lid lid = port.lid().orElse(null);
        if (port.isEthernet() && guid != null && port.countsNotifications()) {
            PortAddress address = new PortAddress(guid, null, found.number());
            draft.counters().mayBeOutside(address);
            log(found, address, draft);
        } else if (port.isEthernet()) {
            setApart(found, null, draft);
        } else if (port.hasZeroGuid()) {
            setApart(found, "is a virtual function without a GUID", draft);
        } else if (guid == null && lid == null) {
            setApart(found, "has no node_guid or lid beside it", draft);
        } else if (rivals.size() == 1) {
            log(found, new PortAddress(guid, lid, found.number()), draft);
        } else if (guid == null) {
            setApart(found, "has the LID of another device, and no node_guid beside it", draft);
        } else if (lid != null && Collections.frequency(rivals.values(), port.lid()) == 1) {
            log(found, new PortAddress(null, lid, found.number()), draft);
        } else if (rivals.keySet().iterator().next().equals(found.device())) {
            log(found, new PortAddress(guid, lid, found.number()), draft);
        } else {
            setApart(found, "has the node GUID of another device", draft);
        }
    }

    private static void log(Found found, PortAddress address, Draft draft) {
        Value timed = found.timed();
        PortValues values = new PortValues();
        found.counters().forEach(values::put);
        found.port().state().ifPresent(state -> {
            values.state(state);
            if (address.guid() != null) {
                draft.topology().state(new PortId(address.guid(), address.port()), state);
            }
            if (state.isWaiting()) {
                timed.place().warnAt(timed.line(), found + " is in the state " + state + ", and carries no data");
            }
        });
        timed.place().counters().add(address, timed.line(), timed.nanos(), values);
    }

    /** @param why null if the port is not missed in sweeps */
    private static void setApart(Found found, @Nullable String why, Draft draft) {
        Device device = found.device();
        Guid guid = found.port().guid().orElse(null);
        Value timed = found.timed();
        draft.counters()
                .addApart(
                        (guid != null ? guid + device.host() + device.name() : device.toString()) + "/"
                                + found.number(),
                        new PortCounters(
                                guid,
                                found.port().lid().orElse(null),
                                found.number(),
                                Collections.unmodifiableMap(found.counters())),
                        why == null
                                ? null
                                : new Warning(
                                        timed.place().file().name(),
                                        timed.line(),
                                        found + " " + why + "; its counters are left out"));
    }
}
