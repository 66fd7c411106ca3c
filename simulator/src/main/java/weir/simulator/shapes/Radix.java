package weir.simulator.shapes;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Numbers written with a radix of its own in each place. Place 0 changes fastest. */
public final class Radix {
    private final int[] sizes;
    private final int[] strides;

    Radix(int... sizes) {
        this.sizes = sizes.clone();
        strides = new int[sizes.length + 1];
        strides[0] = 1;
        for (int place = 0; place < sizes.length; place++) {
            strides[place + 1] = Math.multiplyExact(strides[place], sizes[place]);
        }
    }

    static Radix uniform(int size, int places) {
        return new Radix(IntStream.range(0, places).map(place -> size).toArray());
    }

    /** How many numbers such a radix would have, without overflow. */
    static double product(int[] sizes) {
        return Arrays.stream(sizes).asDoubleStream().reduce(1, (a, b) -> a * b);
    }

    public int places() {
        return sizes.length;
    }

    public int size(int place) {
        return sizes[place];
    }

    public int count() {
        return strides[sizes.length];
    }

    public int digit(int number, int place) {
        return number / strides[place] % sizes[place];
    }

    public int withDigit(int number, int place, int digit) {
        return number + (digit - digit(number, place)) * strides[place];
    }

    /** The lowest place in which two different numbers differ. */
    public int firstDifference(int a, int b) {
        int place = 0;
        while (digit(a, place) == digit(b, place)) {
            place++;
        }
        return place;
    }

    /** Whether the numbers are the same from this place up. */
    public boolean agreeFrom(int place, int a, int b) {
        return a / strides[place] == b / strides[place];
    }
}
