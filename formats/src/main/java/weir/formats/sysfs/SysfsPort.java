package weir.formats.sysfs;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.Guid;
import weir.fabric.Lid;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;
import weir.fabric.topology.LinkState;
import weir.formats.profiles.CounterProfile;

/** The attribute files of one adapter port, by their path below the port's folder, and what they mean. */
public final class SysfsPort {
    /** An attribute of the device, which all its ports share. */
    public static final String NODE_GUID = "node_guid";

    static final String LID = "lid";
    static final String STATE = "state";
    static final String LINK_LAYER = "link_layer";

    private static final String UNICAST = "counters/unicast_xmit_packets";
    private static final Pattern DIGITS = Pattern.compile("\\d{1,20}");
    private static final Pattern HEX_LID = Pattern.compile("0[xX](\\p{XDigit}{1,8})");

    private final Map<String, String> attributes;

    public SysfsPort(Map<String, String> attributes) {
        this.attributes = Map.copyOf(attributes);
    }

    /** The attributes besides counters that say which port this is, and whether it counts. */
    public static List<String> identityFiles() {
        return List.of(LID, LINK_LAYER, STATE);
    }

    /** The value in an attribute file. tar pads it with zeros to the 4,096 bytes that the kernel declares. */
    public static String text(byte[] content) {
        return new String(content, StandardCharsets.UTF_8)
                .replace("\0", "")
                .replace("\ufeff", "")
                .strip();
    }

    /** Only {@code link_layer} tells: an Ethernet port has a rate with InfiniBand's names too. */
    public boolean isEthernet() {
        return "Ethernet".equalsIgnoreCase(attributes.get(LINK_LAYER));
    }

    /** Whether it counts RoCE's notifications. An Ethernet port that does not has nothing to tell of a fabric. */
    boolean countsNotifications() {
        return CounterProfile.SYSFS.names().entrySet().stream()
                .anyMatch(name -> name.getValue().counter().kind() == Counter.Kind.NOTIFICATION
                        && attributes.containsKey(name.getKey()));
    }

    /** The node GUID. A virtual function that was given none shows zeros. */
    public Optional<Guid> guid() {
        try {
            return Optional.ofNullable(attributes.get(NODE_GUID))
                    .map(Guid::parse)
                    .map(Guid::unlessZero);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** Such a function has its adapter's LID, and counters of its own. */
    boolean hasZeroGuid() {
        return attributes.getOrDefault(NODE_GUID, "").matches("[0:]++");
    }

    /** From a text such as {@code 4: ACTIVE}. */
    public Optional<LinkState> state() {
        String text = attributes.getOrDefault(STATE, "");
        return LinkState.named(text.substring(text.indexOf(':') + 1));
    }

    public Optional<Lid> lid() {
        Matcher hex = HEX_LID.matcher(attributes.getOrDefault(LID, ""));
        return Optional.ofNullable(hex.matches() ? Lid.ifUnicast(Long.parseLong(hex.group(1), 16)) : null);
    }

    /**
     * The counters that hold a number, by rising register code.
     *
     * @param damaged hears the name of each file that holds neither a number nor the kernel's N/A
     */
    public Map<Register, Long> counters(Consumer<String> damaged) {
        Map<Register, Long> values = new TreeMap<>(Comparator.comparingInt(Register::code));
        CounterProfile.SYSFS.names().forEach((file, meaning) -> {
            String text = attributes.get(file);
            if (text == null || text.isEmpty() || text.regionMatches(true, 0, "N/A", 0, 3)) {
                return;
            }
            if (DIGITS.matcher(text).matches() && new BigInteger(text).bitLength() <= Long.SIZE) {
                long value = Long.parseUnsignedLong(text);
                values.put(register(meaning.counter(), value), value);
            } else {
                damaged.accept(file);
            }
        });
        return values;
    }

    /** Only a port with PortCountersExtended has unicast counters. */
    private Register register(Counter counter, long value) {
        CounterProfile profile = CounterProfile.SYSFS;
        return profile.register(counter, profile.isUsuallyWide(counter) && attributes.containsKey(UNICAST), value);
    }
}
