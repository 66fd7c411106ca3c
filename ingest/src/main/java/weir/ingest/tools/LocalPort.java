package weir.ingest.tools;

/**
 * A port of one of this host's devices, as libibumad and the tools name it.
 *
 * @param device such as {@code mlx5_0}; empty leaves the choice to them
 * @param number 0 leaves the choice to them, and is a switch's own port
 */
public record LocalPort(String device, int number) {}
