package weir.formats.slurm;

import java.util.Optional;

/** A way to split lines into cells. */
interface LineLayout {
    /** None if the line is no row of this layout. */
    Optional<SlurmRow> split(String line);
}
