package weir.simulator.traffic;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import weir.simulator.SimulationException;

/**
 * Traffic at given rates between pairs of terminals. Run at {@link #load()}, it offers those rates, all scaled down
 * alike if a terminal would exceed a flit a cycle. A draw is a binary search among the source's destinations.
 */
public final class Matrix implements TrafficPattern {
    private final int[][] destinations;
    private final double[][] runningTotals;
    private final double busiest;

    private Matrix(List<Map<Integer, Double>> rows) {
        destinations = new int[rows.size()][];
        runningTotals = new double[rows.size()][];
        for (int source = 0; source < rows.size(); source++) {
            Map<Integer, Double> row = rows.get(source);
            destinations[source] =
                    row.keySet().stream().mapToInt(Integer::intValue).toArray();
            double[] totals =
                    row.values().stream().mapToDouble(Double::doubleValue).toArray();
            for (int i = 1; i < totals.length; i++) {
                totals[i] += totals[i - 1];
            }
            runningTotals[source] = totals;
        }
        busiest = IntStream.range(0, rows.size()).mapToDouble(this::rate).max().orElse(0);
        if (busiest == 0) {
            throw new SimulationException("there is no traffic between the terminals");
        }
    }

    /** The busiest terminal's flits a cycle, and at most 1. */
    public double load() {
        return Math.min(1, busiest);
    }

    @Override
    public double share(int source) {
        return rate(source) / busiest;
    }

    @Override
    public int destination(int source, RandomGenerator random) {
        int found = Arrays.binarySearch(runningTotals[source], random.nextDouble(rate(source)));
        return destinations[source][found < 0 ? -found - 1 : found];
    }

    private double rate(int source) {
        double[] totals = runningTotals[source];
        return totals.length == 0 ? 0 : totals[totals.length - 1];
    }

    /** Gathers the rates. Those of one pair add up. */
    public static final class Builder {
        private final List<Map<Integer, Double>> rows;

        public Builder(int terminals) {
            rows = Stream.<Map<Integer, Double>>generate(TreeMap::new)
                    .limit(terminals)
                    .toList();
        }

        /** @param rate flits a cycle */
        public Builder add(int source, int destination, double rate) {
            if (Math.min(source, destination) < 0 || Math.max(source, destination) >= rows.size()) {
                throw new SimulationException("there is traffic from terminal " + source + " to " + destination
                        + ", but the network's terminals are 0 to " + (rows.size() - 1));
            }
            if (!Double.isFinite(rate) || rate < 0) {
                throw new SimulationException("a rate must be finite and not negative, unlike " + rate);
            }
            if (rate > 0) {
                rows.get(source).merge(destination, rate, Double::sum);
            }
            return this;
        }

        public Matrix build() {
            return new Matrix(rows);
        }
    }
}
