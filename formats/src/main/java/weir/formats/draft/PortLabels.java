package weir.formats.draft;

import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weir.fabric.PortId;

/** How the labels that ibdiagnet prints stand for port numbers. */
public final class PortLabels {
    /** ASIC/cage/port on Quantum-2, and swCAGEpPORT on Quantum-3. A cage holds two ports, each of which may be split. */
    private static final Pattern CAGED = Pattern.compile("(?:\\d/|sw)(\\d{1,2})[/p]([12])(?:[/s]([12]))?");

    /** Port/split on Quantum. */
    private static final Pattern HALF = Pattern.compile("(\\d{1,2})/([12])");

    private static final Pattern PCI_ADDRESS = Pattern.compile("B\\d++D\\d++F\\d++(?:/\\d++)*?/([1-8])");
    private static final Pattern PLANE_OF_SWITCH = Pattern.compile(".*:Q3\\w*+/U([1-4])");

    private static final Pattern DATE = Pattern.compile(
            "\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?.*|\\d\\d?[-/.]\\d\\d?[-/.](?:\\d{4}|0\\d).*|\\d\\d?[-. ]++\\p{L}{3}|\\p{L}{3}-\\d\\d");

    private PortLabels() {}

    /** @throws IllegalArgumentException if a spreadsheet has made a date of a label such as 1/3/2 */
    public static void requireNoDate(String label) {
        if (DATE.matcher(label).matches()) {
            throw new IllegalArgumentException(
                    "a spreadsheet made a date of this port's label; import the column as text");
        }
    }

    /** Whether the label is that of half a port. Such a switch keeps two numbers for each port, split or not. */
    static boolean isSplit(String label) {
        Matcher caged = CAGED.matcher(label);
        return caged.matches() ? caged.group(3) != null : HALF.matcher(label).matches();
    }

    static OptionalInt ofSwitch(String label, boolean splitReady) {
        Matcher caged = CAGED.matcher(label);
        Matcher half = HALF.matcher(label);
        int number = 0;
        if (caged.matches()) {
            int port = within(Integer.parseInt(caged.group(1)), caged.group(2));
            number = splitReady ? within(port, caged.group(3) == null ? "1" : caged.group(3)) : port;
        } else if (half.matches()) {
            number = within(Integer.parseInt(half.group(1)), half.group(2));
        }
        return number > 0 && number <= PortId.MAX_PORT ? OptionalInt.of(number) : OptionalInt.empty();
    }

    private static int within(int pair, String which) {
        return 2 * (pair - 1) + Integer.parseInt(which);
    }

    /**
     * An adapter's label is its PCI address and port. The planes of an XDR adapter share one, and each is the port that
     * has the number of the chip which it leads to.
     */
    public static OptionalInt ofAdapter(String label, String switchName) {
        Matcher address = PCI_ADDRESS.matcher(label);
        Matcher plane = PLANE_OF_SWITCH.matcher(switchName);
        if (!address.matches()) {
            return OptionalInt.empty();
        }
        return OptionalInt.of(Integer.parseInt(plane.matches() ? plane.group(1) : address.group(1)));
    }
}
