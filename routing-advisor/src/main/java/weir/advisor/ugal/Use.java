package weir.advisor.ugal;

import org.jspecify.annotations.Nullable;

/**
 * Where a result can be applied, or that it cannot.
 *
 * @param setting what to write there; null where the result does not translate
 */
public record Use(String target, Fit fit, @Nullable String setting, String note) {
    /** How well the result carries over. */
    public enum Fit {
        EXACT,
        APPROXIMATE,
        NONE
    }
}
