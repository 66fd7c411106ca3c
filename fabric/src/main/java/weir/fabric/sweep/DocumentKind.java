package weir.fabric.sweep;

/** The parts of a {@link FabricState}. Each changes at its own pace, and is versioned by itself. */
public enum DocumentKind {
    TOPOLOGY,
    TABLES,
    JOBS,
    DIAGNOSTICS,
    MANAGEMENT
}
