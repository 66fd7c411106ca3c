package weir.fabric.diagnostics;

/** The values of a gauge outside which a module raises its own alarm. */
public record AlarmRange(double low, double high) {}
