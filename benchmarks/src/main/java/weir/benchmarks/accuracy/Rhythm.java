package weir.benchmarks.accuracy;

/**
 * How a simulated job alternates between computing and a collective.
 *
 * @param flits what each of its adapters sends in a collective, and so the cycles that one takes on a free fabric
 * @param gapCycles the mean time of computing between two collectives
 */
record Rhythm(int flits, int gapCycles) {}
