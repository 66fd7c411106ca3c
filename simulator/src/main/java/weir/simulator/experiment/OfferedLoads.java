package weir.simulator.experiment;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import weir.simulator.SimulationException;

/** The loads of a sweep, in rising order, and how freely the sweep may depart from them. */
public record OfferedLoads(List<Double> values, Kind kind) {
    public static final int MAX_LOADS = 200;

    public static final OfferedLoads AUTOMATIC =
            new OfferedLoads(List.of(0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0), Kind.AUTOMATIC);

    /** How a sweep treats its loads. */
    public enum Kind {
        /** It runs every one, and no other. */
        EXACT,
        /** It stops at the first that saturates the network, and searches for the saturation point below that. */
        CLIMBING,
        /** It climbs, and adds lower loads if saturation came too early to show a curve. */
        AUTOMATIC
    }

    public OfferedLoads {
        checkCount(values.size());
        values.forEach(Trial::checkLoad);
        values = values.stream().distinct().sorted().toList();
    }

    /** Reads {@code 0.3}, {@code 0.1,0.2}, {@code 0.1:0.9:0.1} (first, last and step) or {@code sweep}. */
    public static OfferedLoads parse(String text) {
        if (text.strip().equalsIgnoreCase("sweep")) {
            return AUTOMATIC;
        }
        boolean range = text.contains(":");
        List<BigDecimal> numbers = Arrays.stream(text.split(range ? ":" : ",", -1))
                .map(number -> number(number.strip(), text))
                .toList();
        if (!range) {
            return new OfferedLoads(
                    numbers.stream().map(BigDecimal::doubleValue).toList(), Kind.EXACT);
        }
        if (numbers.size() != 3
                || numbers.get(2).signum() <= 0
                || numbers.get(0).compareTo(numbers.get(1)) > 0) {
            throw unreadable(text);
        }
        return new OfferedLoads(
                Stream.iterate(numbers.get(0), load -> load.compareTo(numbers.get(1)) <= 0, numbers.get(2)::add)
                        .limit(MAX_LOADS + 1)
                        .map(BigDecimal::doubleValue)
                        .toList(),
                Kind.CLIMBING);
    }

    /** Whether it stands for one run. */
    public boolean isSingle() {
        return kind == Kind.EXACT && values.size() == 1;
    }

    private static BigDecimal number(String number, String text) {
        if (!number.matches("-?(\\d{1,20}\\.?\\d{0,20}|\\.\\d{1,20})([eE]-?\\d{1,2})?")) {
            throw unreadable(text);
        }
        return new BigDecimal(number);
    }

    private static void checkCount(int loads) {
        if (loads < 1 || loads > MAX_LOADS) {
            throw new SimulationException("a sweep takes 1 to " + MAX_LOADS + " loads");
        }
    }

    private static SimulationException unreadable(String text) {
        return new SimulationException("cannot read the load '" + text
                + "': write it as 0.3, as 0.1,0.2,0.4, as 0.1:0.9:0.1 (first, last, step), or as sweep");
    }
}
