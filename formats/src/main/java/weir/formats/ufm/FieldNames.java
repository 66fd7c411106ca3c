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
import weir.formats.profiles.CounterProfile;

/** Finds the {@link Field} behind each of UFM's spellings, and remembers it for the rows to come. */
final class FieldNames {
    private static final int MOST_REMEMBERED = 10_000;
    private static final Pattern PUNCTUATION = Pattern.compile("[^a-z0-9]");

    /** The Fluentd plugin adds a type and a unit, as in {@code _f_u_Gbps}. The unit is not to be trusted. */
    private static final Pattern UNIT = Pattern.compile("(?i)(?:_f)?_u_\\w*$");

    private static final Pattern POWER =
            Pattern.compile("(?:cableinfo)?([rt]x)(\\d?)(power|bias)(?:lane)?(\\d?)(mw|dbm|ma)?");
    private static final Pattern ALARM = Pattern.compile("(?:cableinfo)?(temperature|[rt]xpower|txbias)(high|low)th");
    private static final Pattern BIN = Pattern.compile("hist(1[0-5]|\\d)");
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
            return Optional.of(new Field.Measure(gauge, false, 0));
        }
        Matcher power = POWER.matcher(plain);
        if (power.matches()) {
            return Optional.of(new Field.Measure(
                    sensor(power.group(1) + power.group(3)),
                    "mw".equals(power.group(5)),
                    Integer.parseInt("0" + power.group(2) + power.group(4))));
        }
        Matcher alarm = ALARM.matcher(plain);
        if (alarm.matches()) {
            return Optional.of(
                    new Field.Alarm(sensor(alarm.group(1)), alarm.group(2).equals("high")));
        }
        Matcher bin = BIN.matcher(plain);
        if (bin.matches()) {
            return Optional.of(new Field.Bin(Integer.parseInt(bin.group(1))));
        }
        Optional<Field> count = CounterProfile.UFM.find(plain).map(Field.Count::new);
        if (count.isPresent()) {
            return count;
        }
        return LOOKS.entrySet().stream()
                .filter(look -> look.getValue().matcher(plain).find()
                        && !NO_COUNT.matcher(plain).find())
                .findFirst()
                .map(look -> new Field.Unread(name, look.getKey()));
    }

    private static Gauge sensor(String name) {
        return switch (name) {
            case "rxpower" -> Gauge.RX_POWER_DBM;
            case "txpower" -> Gauge.TX_POWER_DBM;
            case "temperature" -> Gauge.TEMPERATURE_CELSIUS;
            default -> Gauge.BIAS_MILLIAMPS;
        };
    }

    private static String plain(String name) {
        return PUNCTUATION.matcher(name.toLowerCase(Locale.ROOT)).replaceAll("");
    }
}
