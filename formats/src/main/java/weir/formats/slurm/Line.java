package weir.formats.slurm;

/**
 * A line that is read later than it came.
 *
 * @param text with its trailing blanks, which show the width of the last column
 * @param mayBeCut whether the file ends within it
 * @param cluster the one that squeue named above it; empty if none
 */
record Line(int number, String text, boolean mayBeCut, String cluster) {}
