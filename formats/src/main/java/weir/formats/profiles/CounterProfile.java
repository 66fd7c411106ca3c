package weir.formats.profiles;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import weir.fabric.counters.Counter;
import weir.fabric.counters.Register;

/**
 * What one tool's or device's counters mean: their names, widths and units. It is read from properties, whose values
 * are lists of words:
 *
 * <ul>
 *   <li>a {@link Counter}, such as {@code XMIT_DATA}: its names; with {@code .wide}, those of its 64-bit register;
 *   <li>{@code labels = true}: each counter's {@link Counter#label} is a name too;
 *   <li>{@code ignore = case punctuation}: what may differ in a spelling;
 *   <li>{@code widePrefixes}, {@code wideSuffixes}: they make any name one of the 64-bit register;
 *   <li>{@code usuallyWide}: counters that have 64 bits wherever the port can, though their names do not say so;
 *   <li>{@code dataBytes}: the bytes in one count of data: 1, 2 or by default 4;
 *   <li>{@code wraps = true}: counters start again from 0, where InfiniBand's stop at their highest value.
 * </ul>
 *
 * <p>The unit of PortXmitWait depends on the chip and not on the tool: see {@link weir.fabric.counters.SwitchChip}.
 */
public final class CounterProfile {
    private static final Pattern PUNCTUATION = Pattern.compile("[^A-Za-z0-9]");

    public static final CounterProfile INFINIBAND_DIAGS = builtIn("infiniband-diags");
    public static final CounterProfile IBDIAGNET = builtIn("ibdiagnet");
    public static final CounterProfile SYSFS = builtIn("sysfs");
    public static final CounterProfile UFM = builtIn("ufm");

    /** @param wide whether the name says that the counter has 64 bits */
    public record Meaning(Counter counter, boolean wide) {}

    private final Properties facts;
    private final Map<String, Meaning> byName = new TreeMap<>();
    /** Has the names as given too, which spares them a change of spelling on each of millions of lines. */
    private final Map<String, Meaning> byKey = new HashMap<>();

    private final Set<Counter> usuallyWide;
    private final boolean ignoresCase;
    private final boolean ignoresPunctuation;
    private final int dataBytes;
    private final boolean wraps;

    /** @throws IllegalArgumentException if a name has two meanings */
    CounterProfile(Properties facts) {
        this.facts = facts;
        usuallyWide = words("usuallyWide").stream().map(Counter::valueOf).collect(Collectors.toSet());
        ignoresCase = words("ignore").contains("case");
        ignoresPunctuation = words("ignore").contains("punctuation");
        dataBytes = Integer.parseInt(facts.getProperty("dataBytes", "4"));
        wraps = words("wraps").contains("true");
        for (Counter counter : Counter.values()) {
            if (words("labels").contains("true")) {
                add(counter.label(), new Meaning(counter, false));
            }
            words(counter.name()).forEach(name -> add(name, new Meaning(counter, false)));
            words(counter.name() + ".wide").forEach(name -> add(name, new Meaning(counter, true)));
        }
        for (String suffix : words("wideSuffixes")) {
            Map.copyOf(byName)
                    .forEach((name, meaning) -> byKey.put(key(name + suffix), new Meaning(meaning.counter, true)));
        }
        for (String prefix : words("widePrefixes")) {
            Map.copyOf(byKey)
                    .forEach((name, meaning) -> byKey.put(key(prefix + name), new Meaning(meaning.counter, true)));
        }
    }

    private static CounterProfile builtIn(String name) {
        try (InputStream in = CounterProfile.class.getResourceAsStream(name + ".properties")) {
            Properties facts = new Properties();
            facts.load(in);
            return new CounterProfile(facts);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The same with data counted in so many bytes. */
    public CounterProfile withDataBytes(int bytes) {
        Properties changed = new Properties(facts);
        changed.setProperty("dataBytes", Integer.toString(bytes));
        return new CounterProfile(changed);
    }

    /** In alphabetical order, without prefixes and suffixes. */
    public Map<String, Meaning> names() {
        return Collections.unmodifiableMap(byName);
    }

    public Optional<Meaning> find(String name) {
        Meaning exact = byKey.get(name);
        return Optional.ofNullable(exact != null ? exact : byKey.get(key(name)));
    }

    public Optional<Counter> counter(String name) {
        return find(name).map(Meaning::counter);
    }

    public boolean isUsuallyWide(Counter counter) {
        return usuallyWide.contains(counter);
    }

    /**
     * The register that a value came from. Unless it is known to be wide, it is narrow for as long as it fits; a usually
     * wide one shows that it is narrow by being stuck. One that wraps is never stuck, so it is kept as a wide one.
     */
    public Register register(Counter counter, boolean wide, long value) {
        Register narrow = counter.basic();
        boolean isNarrow = isUsuallyWide(counter) ? narrow.isStuck(value) : narrow.holds(value);
        return isNarrow && !wide && !wraps ? narrow : counter.extended();
    }

    /** The value in the unit that Weir keeps. */
    public long stored(Register register, long value) {
        boolean isData = register.counter() == Counter.XMIT_DATA || register.counter() == Counter.RCV_DATA;
        return isData && !register.isStuck(value)
                ? Long.divideUnsigned(value, Counter.BYTES_PER_DATA_WORD / dataBytes)
                : value;
    }

    private void add(String name, Meaning meaning) {
        Meaning former = byKey.put(key(name), meaning);
        if (former != null && former.counter != meaning.counter) {
            throw new IllegalArgumentException(name + " names both " + former.counter + " and " + meaning.counter);
        }
        byKey.put(name, meaning);
        byName.put(name, meaning);
    }

    private String key(String name) {
        String text = ignoresCase ? name.toLowerCase(Locale.ROOT) : name;
        return ignoresPunctuation ? PUNCTUATION.matcher(text).replaceAll("") : text;
    }

    private List<String> words(String key) {
        return Pattern.compile(" +")
                .splitAsStream(facts.getProperty(key, ""))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
