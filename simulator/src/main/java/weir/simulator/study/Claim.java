package weir.simulator.study;

import java.util.List;

/**
 * One published claim, and how it fared.
 *
 * @param held the cases, of those {@code tried}, in which it held
 * @param exceptions one line for each of the others
 */
public record Claim(String claim, Verdict verdict, int held, int tried, List<String> exceptions) {
    public enum Verdict {
        REPRODUCED,
        /** It held in at least half of the cases. */
        PARTLY,
        NOT_REPRODUCED,
        NOT_TESTED
    }

    /** @param excused how many exceptions the claim's own words allow */
    static Claim of(String claim, int tried, List<String> exceptions, int excused) {
        int held = tried - exceptions.size();
        Verdict verdict;
        if (tried == 0) {
            verdict = Verdict.NOT_TESTED;
        } else if (exceptions.size() <= excused) {
            verdict = Verdict.REPRODUCED;
        } else {
            verdict = 2 * held >= tried ? Verdict.PARTLY : Verdict.NOT_REPRODUCED;
        }
        return new Claim(claim, verdict, held, tried, List.copyOf(exceptions));
    }
}
