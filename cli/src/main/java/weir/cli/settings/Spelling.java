package weir.cli.settings;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** Finds the name that was probably meant. */
final class Spelling {
    private static final int LETTERS_PER_SLIP = 3;
    private static final int MOST_SLIPS = 3;
    private static final int SHORTEST_STEM = 4;

    private Spelling() {}

    /** The name within a few slips of the word, else one that begins with the word or with which the word begins. */
    static Optional<String> nearest(String word, Collection<String> names) {
        int allowed = Math.min(MOST_SLIPS, Math.max(1, word.length() / LETTERS_PER_SLIP));
        Comparator<String> closest = Comparator.<String>comparingInt(name -> slips(word, name))
                .thenComparingLong(name ->
                        name.chars().filter(letter -> word.indexOf(letter) < 0).count())
                .thenComparing(Comparator.naturalOrder());
        return names.stream()
                .filter(name -> slips(word, name) <= allowed)
                .min(closest)
                .or(() -> names.stream().filter(name -> shareAStem(word, name)).min(closest));
    }

    /** A sentence to append to a message, or nothing. */
    static String suggestion(Optional<String> meant) {
        return meant.map(name -> " Did you mean " + name + "?").orElse("");
    }

    private static boolean shareAStem(String a, String b) {
        return Math.min(a.length(), b.length()) >= SHORTEST_STEM && (a.startsWith(b) || b.startsWith(a));
    }

    /** The optimal string alignment distance: Levenshtein's, with a swap of neighbours as one slip. */
    private static int slips(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replaced = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replaced, 1 + Math.min(cost[i - 1][j], cost[i][j - 1]));
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
