package weir.ingest.sysfs;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Lid;
import weir.fabric.PortId;
import weir.fabric.Provenance;
import weir.fabric.counters.ReadTime;
import weir.fabric.counters.Readings;
import weir.fabric.counters.Register;
import weir.fabric.management.Management;
import weir.fabric.management.SubnetManager;
import weir.fabric.sweep.FabricState;
import weir.fabric.sweep.Slot;
import weir.fabric.sweep.Source;
import weir.fabric.sweep.SourceException;
import weir.fabric.sweep.Sweep;
import weir.fabric.topology.LinkState;
import weir.fabric.topology.Topology;
import weir.formats.profiles.CounterProfile;
import weir.formats.sysfs.SysfsPort;
import weir.ingest.tools.Sentences;

/**
 * Reads the InfiniBand ports of this host's adapters, without privileges. The tree is listed anew at each sweep, so
 * adapters may come and go. It shows no cables: another collector or a topology file must supply them. An Ethernet port
 * mostly belongs to another network, so it is read only if the given cables have it.
 */
public final class SysfsSource implements Source {
    public static final Path DEFAULT_ROOT = Path.of("/sys/class/infiniband");

    private static final Pattern PORT_NUMBER = Pattern.compile("\\d{1,3}");
    private static final String MASTER_LID = "sm_lid";
    private static final Pattern HEX_LID = Pattern.compile("0x(\\p{XDigit}{1,4})");
    private static final int PAGE_BYTES = 4096;

    private final Path root;
    private final Topology cables;

    public SysfsSource(Path root, Topology cables) {
        this.root = root;
        this.cables = cables;
    }

    @Override
    public String name() {
        return "sysfs";
    }

    @Override
    public Provenance provenance() {
        return Provenance.MEASURED;
    }

    @Override
    public Sweep sweep(Slot slot, Supplier<ReadTime> clock) throws SourceException {
        Scan scan = new Scan(clock);
        for (Path device : devices()) {
            scan.readDevice(device);
        }
        List<String> problems = Sentences.capped(scan.problems);
        if (scan.readings.size() == 0) {
            throw new SourceException("No InfiniBand port under " + root + " gave counters. "
                    + (problems.isEmpty()
                            ? "Ethernet ports are left out unless --topology has them; see ibstat."
                            : String.join(" ", problems)));
        }
        return new Sweep(slot, FabricState.UNKNOWN.with(scan.management()), scan.readings.build(), problems);
    }

    private List<Path> devices() throws SourceException {
        try {
            return children(root);
        } catch (NoSuchFileException e) {
            throw new SourceException(
                    root + " does not exist. Load the adapter's driver, or in a container mount the host's /sys.", e);
        } catch (IOException e) {
            throw new SourceException(root + " cannot be listed. It must be a folder that this user may read.", e);
        }
    }

    private static List<Path> children(Path folder) throws IOException {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> listing = Files.newDirectoryStream(folder, Files::isDirectory)) {
            listing.forEach(children::add);
        } catch (DirectoryIteratorException e) {
            throw e.getCause();
        }
        children.sort(Comparator.naturalOrder());
        return children;
    }

    /** One sweep in the making. */
    private final class Scan {
        private final Supplier<ReadTime> clock;
        private final Readings.Builder readings = new Readings.Builder();
        private final List<String> problems = new ArrayList<>();
        private final Set<PortId> seen = new HashSet<>();
        private final Set<Lid> masters = new HashSet<>();

        Scan(Supplier<ReadTime> clock) {
            this.clock = clock;
        }

        /** Ports that name different masters lie in different subnets, and it is not known which of them is meant. */
        Management management() {
            return masters.size() == 1
                    ? Management.of(masters.stream().map(SubnetManager::namedAt).toList(), false)
                    : Management.UNKNOWN;
        }

        void readDevice(Path device) {
            try {
                for (Path port : children(device.resolve("ports"))) {
                    String number = port.getFileName().toString();
                    if (PORT_NUMBER.matcher(number).matches() && Integer.parseInt(number) <= PortId.MAX_PORT) {
                        readPort(device, port, Integer.parseInt(number));
                    }
                }
            } catch (IOException e) {
                problems.add("The ports of " + device.getFileName() + " cannot be listed.");
            }
        }

        private void readPort(Path device, Path folder, int number) {
            String name = device.getFileName() + " port " + number;
            Map<String, String> attributes = new HashMap<>();
            List<String> unread = new ArrayList<>();
            read(device, SysfsPort.NODE_GUID, attributes, unread);
            SysfsPort.identityFiles().forEach(file -> read(folder, file, attributes, unread));
            SysfsPort identity = new SysfsPort(attributes);
            if (identity.isEthernet()
                    && identity.guid()
                            .filter(guid -> cables.link(new PortId(guid, number)) != Topology.ABSENT)
                            .isEmpty()) {
                return;
            }
            if (identity.guid().isEmpty()) {
                problems.add(name
                        + " is left out: its device has no node GUID, like a virtual function that was given none.");
                return;
            }
            PortId port = new PortId(identity.guid().get(), number);
            if (!seen.add(port)) {
                problems.add(name + " is left out: another device has the same node GUID.");
                return;
            }
            identity.state()
                    .filter(LinkState::isWaiting)
                    .ifPresent(state -> problems.add(
                            name + " is in the state " + state + ", and carries no data. Check the subnet manager."));
            if (identity.state().equals(Optional.of(LinkState.ACTIVE))
                    && (cables.nodeCount() == 0 || cables.link(port) != Topology.ABSENT)) {
                read(folder, MASTER_LID, attributes, unread);
                Matcher master = HEX_LID.matcher(attributes.getOrDefault(MASTER_LID, ""));
                if (master.matches()) {
                    Optional.ofNullable(Lid.ifUnicast(Long.parseLong(master.group(1), 16)))
                            .ifPresent(masters::add);
                }
            }
            // Each file costs a query to the firmware, so the counters that move are read together with the time.
            readCounters(folder, true, attributes, unread);
            ReadTime time = clock.get();
            readCounters(folder, false, attributes, unread);
            Map<Register, Long> counters = new SysfsPort(attributes).counters(unread::add);
            if (counters.isEmpty()) {
                problems.add(name + " has no counter that can be read.");
                return;
            }
            int row = readings.add(port, time);
            counters.forEach((register, value) -> readings.set(row, register, value));
            if (!unread.isEmpty()) {
                problems.add(name + " could not give " + Sentences.list(unread) + ".");
            }
        }

        private static void readCounters(Path folder, boolean traffic, Map<String, String> into, List<String> unread) {
            CounterProfile.SYSFS.names().forEach((file, meaning) -> {
                if (meaning.counter().kind().movesWithTraffic() == traffic) {
                    read(folder, file, into, unread);
                }
            });
        }

        private static void read(Path folder, String file, Map<String, String> into, List<String> unread) {
            Path path = folder.resolve(file);
            // Drivers differ in the files that they offer, so a missing one is no problem.
            if (Files.exists(path)) {
                try (InputStream in = Files.newInputStream(path)) {
                    into.put(file, SysfsPort.text(in.readNBytes(PAGE_BYTES)));
                } catch (IOException e) {
                    unread.add(file);
                }
            }
        }
    }
}
