package weir.fabric;

import java.util.Collection;
import java.util.stream.Collectors;

/** Keeps a sentence readable, however many things it is about. */
public final class Names {
    private Names() {}

    /** The first few, and how many more there are, as in {@code leaf1, leaf2 and 5 more}. */
    public static String some(Collection<?> names, int most) {
        String first = names.stream().limit(most).map(String::valueOf).collect(Collectors.joining(", "));
        return names.size() > most ? first + " and " + (names.size() - most) + " more" : first;
    }
}
