package weir.formats.ufm;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weir.fabric.counters.Counter;
import weir.fabric.diagnostics.Gauge;

/** Finds the {@link Field} behind each of UFM's spellings, and remembers it for the rows to come. */
final class FieldNames {
    private static final int MOST_REMEMBERED = 10_000;
    private static final Pattern PUNCTUATION = Pattern.compile("[^a-z0-9]");

    /** The Fluentd plugin adds a type and a unit, as in {@code _f_u_Gbps}. The unit is not to be trusted. */
    private static final Pattern UNIT = Pattern.compile("(?i)(?:_f)?_u_\\w*$");

    private static final Pattern COUNTER = Pattern.compile("(infiniband)?(.+?)(extended|ext)?");
    private static final Pattern POWER =
            Pattern.compile("(?:cableinfo)?([rt]x)(?:power(?:lane)?\\d?|\\dpower)(mw|dbm)?");
    private static final Map<String, Counter> COUNTERS = counters();
    private static final Map<Counter, Pattern> LOOKS = new EnumMap<>(Map.of(
            Counter.XMIT_DATA, Pattern.compile("(?:xmi?t|tx).*(?:data|bytes|octets)"),
            Counter.RCV_DATA, Pattern.compile("(?:rcv|rx).*(?:data|bytes|octets)"),
            Counter.XMIT_WAIT, Pattern.compile("wait"),
            Counter.SYMBOL_ERRORS, Pattern.compile("sym.*err"),
            Counter.LINK_DOWNED, Pattern.compile("link.*down|downed|flap"),
            Counter.RCV_ERRORS, Pattern.compile("(?:rcv|rx)err"),
            Counter.XMIT_DISCARDS, Pattern.compile("discard")));
    private static final Pattern NO_COUNT = Pattern.compile("rate|normalized|reason|opcode|blame|time|state");
    private static final Map<String, Gauge> GAUGES = Map.of(
            "rawber", Gauge.RAW_BER,
            "totalrawber", Gauge.RAW_BER,
            "effectiveber", Gauge.EFFECTIVE_BER,
            "effber", Gauge.EFFECTIVE_BER,
            "symbolber", Gauge.SYMBOL_BER,
            "temperature", Gauge.TEMPERATURE_CELSIUS,
            "moduletemperature", Gauge.TEMPERATURE_CELSIUS,
            "cableinfotemperature", Gauge.TEMPERATURE_CELSIUS);

    private final Map<String, Optional<Field>> remembered = new HashMap<>();

    @Nullable
    Field find(String name) {
        if (remembered.size() > MOST_REMEMBERED) {
            remembered.clear();
        }
        return remembered.computeIfAbsent(name, FieldNames::meaning).orElse(null);
    }

    private static Optional<Field> meaning(String name) {
        String plain = plain(UNIT.matcher(name).replaceFirst(""));
        for (Field.Fact fact : Field.Fact.values()) {
            if (fact.isCalled(plain)) {
                return Optional.of(fact);
            }
        }
        Gauge gauge = GAUGES.get(plain);
        if (gauge != null) {
            return Optional.of(new Field.Measure(gauge, false));
        }
        Matcher power = POWER.matcher(plain);
        if (power.matches()) {
            return Optional.of(new Field.Measure(
                    power.group(1).equals("rx") ? Gauge.RX_POWER_DBM : Gauge.TX_POWER_DBM,
                    "mw".equals(power.group(2))));
        }
        Matcher parts = COUNTER.matcher(plain);
        Counter counter = parts.matches() ? COUNTERS.get(parts.group(2)) : null;
        if (counter != null) {
            boolean wide = parts.group(1) != null || parts.group(3) != null || plain.startsWith("phy");
            return Optional.of(new Field.Count(counter, wide));
        }
        return LOOKS.entrySet().stream()
                .filter(look -> look.getValue().matcher(plain).find()
                        && !NO_COUNT.matcher(plain).find())
                .findFirst()
                .map(look -> new Field.Unread(name, look.getKey()));
    }

    private static String plain(String name) {
        return PUNCTUATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }

    private static Map<String, Counter> counters() {
        Map<String, Counter> names = new HashMap<>(Map.ofEntries(
                Map.entry("mbout", Counter.XMIT_DATA),
                Map.entry("mbin", Counter.RCV_DATA),
                Map.entry("pckout", Counter.XMIT_PACKETS),
                Map.entry("pckin", Counter.RCV_PACKETS),
                Map.entry("xmitwait", Counter.XMIT_WAIT),
                Map.entry("symbolerrors", Counter.SYMBOL_ERRORS),
                Map.entry("linkrecovers", Counter.LINK_ERROR_RECOVERIES),
                Map.entry("linkdowned", Counter.LINK_DOWNED),
                Map.entry("linkdown", Counter.LINK_DOWNED),
                Map.entry("linkdownib", Counter.LINK_DOWNED),
                Map.entry("linkdownevents", Counter.LINK_DOWNED),
                Map.entry("physymbolerrors", Counter.SYMBOL_ERRORS),
                Map.entry("symbolerror", Counter.SYMBOL_ERRORS),
                Map.entry("linkerrorrecovery", Counter.LINK_ERROR_RECOVERIES),
                Map.entry("portxmitpackets", Counter.XMIT_PACKETS),
                Map.entry("portrcvpackets", Counter.RCV_PACKETS),
                Map.entry("linkdowncounter", Counter.LINK_DOWNED),
                Map.entry("rcverrors", Counter.RCV_ERRORS),
                Map.entry("rcvremotephyserrors", Counter.RCV_REMOTE_PHYSICAL_ERRORS),
                Map.entry("rcvswrelayerrors", Counter.RCV_SWITCH_RELAY_ERRORS),
                Map.entry("xmtdiscards", Counter.XMIT_DISCARDS),
                Map.entry("portxmitdiscard", Counter.XMIT_DISCARDS),
                Map.entry("xmtconstrainterrors", Counter.XMIT_CONSTRAINT_ERRORS),
                Map.entry("rcvconstrainterrors", Counter.RCV_CONSTRAINT_ERRORS),
                Map.entry("linkintegrityerrors", Counter.LOCAL_LINK_INTEGRITY_ERRORS),
                Map.entry("excbufoverrunerrors", Counter.EXCESSIVE_BUFFER_OVERRUNS),
                Map.entry("effectiveerrors", Counter.EFFECTIVE_ERRORS)));
        for (Counter counter : Counter.values()) {
            names.put(plain(counter.label()), counter);
        }
        return Map.copyOf(names);
    }
}
