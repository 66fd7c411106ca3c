package weir.ingest.tools;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * What sysfs says of one InfiniBand port of this host.
 *
 * @param guid as the second half of its first GID; the devices of one multi-plane adapter share it
 * @param takesSmps false for a virtual function, and for the device that stands for all planes of an adapter
 */
record HostPort(LocalPort id, String guid, boolean isUp, boolean isActive, boolean takesSmps) {
    private static final int IS_SM_DISABLED = 1 << 10;
    private static final int FULL_MEMBER = 0xFFFF;
    private static final int LIMITED_MEMBER = 0x7FFF;

    /** By device and number. A port that cannot be read is left out, as libibumad does. */
    static List<HostPort> all(Path sysfs) {
        List<HostPort> ports = new ArrayList<>();
        for (Path device : children(sysfs)) {
            for (Path port : children(device.resolve("ports"))) {
                String layer = text(port.resolve("link_layer"));
                String gid = text(port.resolve("gids/0"));
                String mask = text(port.resolve("cap_mask"));
                String state = text(port.resolve("state"));
                if (!layer.equals("Ethernet") && gid.length() == 39 && mask.startsWith("0x")) {
                    ports.add(new HostPort(
                            new LocalPort(name(device), Integer.parseInt(name(port))),
                            gid.substring(20),
                            !state.endsWith("DOWN"),
                            state.endsWith("ACTIVE"),
                            (Long.decode(mask) & IS_SM_DISABLED) == 0));
                }
            }
        }
        ports.sort(Comparator.comparing((HostPort port) -> port.id.device()).thenComparing(port -> port.id.number()));
        return ports;
    }

    /** Where a port's P_Key table has the default partition: as a full member if it can be, and 0 if not at all. */
    static int defaultPartitionIndex(Path sysfs, LocalPort port) {
        Path table = sysfs.resolve(port.device()).resolve("ports/" + port.number() + "/pkeys");
        int limited = -1;
        for (int index = 0; ; index++) {
            String key = text(table.resolve(Integer.toString(index)));
            if (key.isEmpty()) {
                return Math.max(limited, 0);
            }
            if (Integer.decode(key) == FULL_MEMBER) {
                return index;
            }
            if (Integer.decode(key) == LIMITED_MEMBER && limited < 0) {
                limited = index;
            }
        }
    }

    private static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    private static List<Path> children(Path folder) {
        // Listing it without this test would make ibsim's preload library connect, and take one of its ten places.
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.toList();
        } catch (IOException gone) {
            return List.of();
        }
    }

    private static String text(Path file) {
        try {
            return Files.readString(file).strip();
        } catch (IOException absent) {
            return "";
        }
    }
}
