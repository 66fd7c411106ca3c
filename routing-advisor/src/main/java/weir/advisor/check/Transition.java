package weir.advisor.check;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Whether a change of tables is safe while some switches hold the old ones and some the new.
 *
 * @param newlyUnreachable pairs of a switch and a LID that the old tables deliver and the new ones do not
 * @param hazards what can go wrong meanwhile, as sentences; empty if nothing can
 * @param stages how many sets of tables, loaded one after another, make the change safely; null if that is not known
 * @param creditLoopBefore that of the old tables by themselves; null if it was not looked for
 */
public record Transition(
        long newlyUnreachable,
        List<String> hazards,
        @Nullable Integer stages,
        Safety.@Nullable CreditLoop creditLoopBefore) {
    /** The one hazard that is not the change's doing. */
    public static final String OLD_LOOP =
            "The old tables have a credit loop, which can last until every switch holds the new ones.";

    public Transition(long newlyUnreachable, List<String> hazards) {
        this(newlyUnreachable, hazards, null, null);
    }
}
