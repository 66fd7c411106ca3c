package weir.fabric.tpr;

import java.util.Arrays;
import java.util.List;

/** One of the nine operating regions. */
public record Region(Impact local, Impact global) {
    /** By local impact and then by global impact, benign first. */
    public static final List<Region> ALL = Arrays.stream(Impact.values())
            .flatMap(local -> Arrays.stream(Impact.values()).map(global -> new Region(local, global)))
            .toList();

    /** The region's place in {@link #ALL}. */
    public int index() {
        return local.ordinal() * 3 + global.ordinal();
    }
}
