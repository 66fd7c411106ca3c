package weir.formats.sysfs;

import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import weir.fabric.PortId;
import weir.formats.profiles.CounterProfile;

/**
 * A file's place in the tree.
 *
 * @param device the path of the device's folder, which tells it from the devices of other hosts and copies
 * @param port {@link #DEVICE} for a file of the device itself
 * @param attribute the path below the port's or device's folder
 */
record SysfsPath(String device, int port, String attribute) {
    static final int DEVICE = -1;

    private static final String OF_PORT = "(?:counters|counters_ext|hw_counters|gids|gid_attrs|pkeys)(?:/[\\w./-]*+)?"
            + "|cap_mask|has_smi|lid|lid_mask_count|link_layer|phys_state|rate|sm_lid|sm_sl|state";
    private static final Pattern PORT = Pattern.compile("(?:(.*)/)?ports/(\\d{1,3})/(" + OF_PORT + ")");
    private static final Pattern OF_DEVICE = Pattern.compile("(?:(.*)/)?(node_guid|node_desc|node_type|sys_image_guid"
            + "|board_id|fw_ver|fw_pages|hca_type|hw_rev|reg_pages)");
    private static final Pattern OTHER = Pattern.compile("(.*\\bclass/infiniband/[^/]++)/(.+)");
    private static final Pattern IN_PORT = Pattern.compile("(?:\\./)?(" + OF_PORT + ")");

    static Optional<SysfsPath> of(String path) {
        Matcher port = PORT.matcher(path);
        if (port.matches()) {
            int number = Integer.parseInt(port.group(2));
            return number > PortId.MAX_PORT
                    ? Optional.empty()
                    : Optional.of(new SysfsPath(Objects.requireNonNullElse(port.group(1), ""), number, port.group(3)));
        }
        return Stream.of(OF_DEVICE, OTHER)
                .map(pattern -> pattern.matcher(path))
                .filter(Matcher::matches)
                .findFirst()
                .map(file -> new SysfsPath(Objects.requireNonNullElse(file.group(1), ""), DEVICE, file.group(2)));
    }

    /** Also takes what grep prints when run in a port's own folder. That is taken for port 1, as most are. */
    static Optional<SysfsPath> printed(String path) {
        Matcher inPort = IN_PORT.matcher(path);
        return inPort.matches() ? Optional.of(new SysfsPath("", 1, inPort.group(1))) : of(path);
    }

    boolean isCounter() {
        return port != DEVICE && CounterProfile.SYSFS.names().containsKey(attribute);
    }

    boolean isUsed() {
        return port == DEVICE
                ? attribute.equals(SysfsPort.NODE_GUID)
                : isCounter() || SysfsPort.identityFiles().contains(attribute);
    }
}
