package weir.monitor.pipeline;

/** What a sweep passes through or depends on, in that order. */
public enum PipelineStage {
    COLLECTORS,
    KAFKA,
    WRITERS,
    DATABASE,
    ANALYSIS,
    DISK
}
