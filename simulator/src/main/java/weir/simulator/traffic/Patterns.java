package weir.simulator.traffic;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import weir.simulator.SimulationException;
import weir.simulator.shapes.Grid;
import weir.simulator.shapes.HyperX;
import weir.simulator.shapes.Radix;
import weir.simulator.shapes.Shape;

/** Builds a traffic pattern from its name, such as {@code nlc:80,20}. */
public final class Patterns {
    /** The patterns as they are written. Brackets mark a number that may be left out. */
    public static final List<String> FORMS = List.of(
            "uniform",
            "bitcomp",
            "next-group",
            "shift[:K]",
            "nlc:U,A",
            "rlc:U,A",
            "transpose",
            "bitrev",
            "shuffle",
            "tornado",
            "neighbor",
            "randperm",
            "incast[:K]",
            "ring[:K]",
            "all-to-all[:K]",
            "halving-doubling",
            "tree",
            "pipeline[:K]");

    private static final Pattern NAME = Pattern.compile("([a-z-]+)(?::(.*))?");

    private final Shape shape;
    private final int terminals;
    private final String name;
    private final int[] numbers;

    private Patterns(Shape shape, String name, int[] numbers) {
        this.shape = shape;
        this.terminals = shape.network().terminals();
        this.name = name;
        this.numbers = numbers;
    }

    /** @param seed picks the permutation of {@code randperm}, and who sends uniformly in a mix */
    public static TrafficPattern parse(String text, Shape shape, long seed) {
        String name = text.toLowerCase(Locale.ROOT).replace('_', '-').replaceAll("\\s", "");
        Matcher parts = NAME.matcher(name);
        String family = parts.matches() ? parts.group(1) : "";
        String form = FORMS.stream()
                .filter(each -> each.replaceFirst("[\\[:].*", "").equals(family))
                .findFirst()
                .orElseThrow(() -> new SimulationException(
                        "there is no traffic '" + text + "'. The patterns are " + String.join(", ", FORMS)));
        String given = Objects.requireNonNullElse(parts.group(2), "");
        if (!given.matches(form.endsWith("]") ? "\\d{0,9}" : form.contains(":") ? "\\d{1,9},\\d{1,9}" : "")) {
            throw new SimulationException("cannot read the traffic '" + text + "': write it as " + form);
        }
        int[] numbers = given.isEmpty()
                ? new int[0]
                : Pattern.compile(",")
                        .splitAsStream(given)
                        .mapToInt(Integer::parseInt)
                        .toArray();
        return new Patterns(shape, name, numbers).build(family, seed);
    }

    private TrafficPattern build(String family, long seed) {
        if (terminals < 2) {
            throw refusal("it has only one terminal");
        }
        return switch (family) {
            case "uniform" -> (source, random) -> random.nextInt(terminals);
            case "next-group" -> blocks(shape::group, "group").shiftedBy(1);
            case "shift" -> shift();
            case "nlc" -> mix(IntStream.range(0, terminals).toArray(), seed);
            case "rlc" -> mix(routers().ofTerminals(), seed);
            case "bitcomp" -> permutation(i -> terminals - 1 - i);
            case "transpose" -> transpose();
            case "bitrev" -> permutation(i -> Integer.reverse(i) >>> (Integer.SIZE - bits()));
            case "shuffle" -> permutation(i -> (i << 1 | i >> (bits() - 1)) & (terminals - 1));
            case "tornado" -> alongEachDimension(size -> (size + 1) / 2 - 1);
            case "neighbor" -> alongEachDimension(size -> 1);
            case "randperm" -> fixed(shuffled(terminals, seed));
            case "incast" -> Collectives.incast(terminals, number(terminals - 1, 1, terminals - 1));
            case "ring" -> permutation(i -> (i + number(1, 1, terminals - 1)) % terminals);
            case "all-to-all" -> allToAll();
            case "halving-doubling" -> Collectives.halvingDoubling(bits());
            case "tree" -> Collectives.tree(terminals);
            default -> Collectives.pipeline(terminals, number(1, 1, terminals - 1));
        };
    }

    private TrafficPattern shift() {
        Blocks routers = routers();
        return routers.shiftedBy(number(1, 1, routers.count() - 1));
    }

    /** Uniform traffic from exactly the stated share of the units, which are terminals or routers, and else a shift. */
    private TrafficPattern mix(int[] unitOfTerminal, long seed) {
        if (numbers[0] + numbers[1] != 100) {
            throw refusal("the uniform and the adversarial percentage must add up to 100");
        }
        int[] rank = shuffled(Arrays.stream(unitOfTerminal).max().orElseThrow() + 1, seed);
        long uniformUnits = Math.round(rank.length * (numbers[0] / 100.0));
        TrafficPattern shift = routers().shiftedBy(1);
        return (source, random) -> rank[unitOfTerminal[source]] < uniformUnits
                ? random.nextInt(terminals)
                : shift.destination(source, random);
    }

    private TrafficPattern transpose() {
        int side = (int) Math.round(Math.sqrt(terminals));
        if (side * side != terminals) {
            throw refusal("it needs a square number of terminals, not " + terminals);
        }
        return permutation(i -> i % side * side + i / side);
    }

    /** Routers without coordinates are taken as one ring. A terminal keeps its place on its router. */
    private TrafficPattern alongEachDimension(IntUnaryOperator stepForSize) {
        Blocks routers = routers();
        Radix lattice = shape instanceof Grid grid
                ? grid.coordinates()
                : shape instanceof HyperX hyperX ? hyperX.coordinates() : null;
        int[] sizes = lattice == null
                ? new int[] {routers.count()}
                : IntStream.range(0, lattice.places()).map(lattice::size).toArray();
        if (Arrays.stream(sizes).map(stepForSize).allMatch(step -> step == 0)) {
            throw refusal("with two routers in each dimension, no packet would leave its router");
        }
        return permutation(terminal -> routers.counterpart(terminal, router -> {
            int target = 0;
            int stride = 1;
            for (int size : sizes) {
                target += (router / stride + stepForSize.applyAsInt(size)) % size * stride;
                stride *= size;
            }
            return target;
        }));
    }

    private TrafficPattern allToAll() {
        int members = number(terminals, 2, terminals);
        if (terminals % members != 0) {
            throw refusal("its " + terminals + " terminals do not divide into sets of " + members);
        }
        return Collectives.allToAll(members);
    }

    private Blocks routers() {
        return blocks(router -> router, "router");
    }

    private Blocks blocks(IntUnaryOperator keyOfRouter, String kind) {
        Blocks blocks = new Blocks(shape.network(), keyOfRouter);
        if (blocks.count() < 2) {
            throw refusal("all its terminals are in one " + kind);
        }
        return blocks;
    }

    private int bits() {
        if (Integer.bitCount(terminals) != 1) {
            throw refusal("it needs a power of two of terminals, not " + terminals);
        }
        return Integer.numberOfTrailingZeros(terminals);
    }

    private int number(int fallback, int least, int most) {
        int number = numbers.length == 0 ? fallback : numbers[0];
        if (number < least || number > most) {
            throw refusal("its number must be " + least + " to " + most);
        }
        return number;
    }

    private TrafficPattern permutation(IntUnaryOperator destination) {
        return fixed(IntStream.range(0, terminals).map(destination).toArray());
    }

    private static TrafficPattern fixed(int[] destinations) {
        return (source, random) -> destinations[source];
    }

    private static int[] shuffled(int count, long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int[] order = new int[count];
        for (int i = 0; i < count; i++) {
            int other = random.nextInt(i + 1);
            order[i] = order[other];
            order[other] = i;
        }
        return order;
    }

    private SimulationException refusal(String reason) {
        return new SimulationException("the traffic " + name + " cannot run on " + shape.name() + ": " + reason);
    }
}
