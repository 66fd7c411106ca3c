package weir.cli.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the name that was probably meant. */
final class Spelling {
    private static final int LETTERS_PER_SLIP = 3;
    private static final int MOST_SLIPS = 3;
    private static final int SHORTEST_STEM = 4;

    private Spelling() {}

    /** A sentence that offers the nearest name within a few slips or with the same stem, or else nothing. */
    static String suggestion(String word, Collection<String> names, UnaryOperator<String> written) {
        int allowed = Math.min(MOST_SLIPS, Math.max(1, word.length() / LETTERS_PER_SLIP));
        ToIntFunction<String> slips = name -> new DamerauLevenshteinDistance().apply(word, name);
        return names.stream()
                .filter(name -> slips.applyAsInt(name) <= allowed || shareAStem(word, name))
                .min(Comparator.comparingInt(slips)
                        .thenComparingLong(name -> name.chars()
                                .filter(letter -> word.indexOf(letter) < 0)
                                .count())
                        .thenComparing(Comparator.naturalOrder()))
                .map(name -> " Did you mean " + written.apply(name) + "?")
                .orElse("");
    }

    private static boolean shareAStem(String a, String b) {
        return Math.min(a.length(), b.length()) >= SHORTEST_STEM && (a.startsWith(b) || b.startsWith(a));
    }
}
