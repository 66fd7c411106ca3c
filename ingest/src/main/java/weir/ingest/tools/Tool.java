package weir.ingest.tools;

/** A program of infiniband-diags or of Slurm, with the most output that Weir takes from one call. */
public enum Tool {
    PERFQUERY("perfquery", 1),
    SMPQUERY("smpquery", 1),
    SMINFO("sminfo", 1),
    IBNETDISCOVER("ibnetdiscover", 128),
    IBLINKINFO("iblinkinfo", 256),
    SMPDUMP("smpdump", 1),
    /** Its tables are {@linkplain ToolRunner#read read as they come}, at any size. */
    DUMP_FTS("dump_fts", 1),
    SQUEUE("squeue", 64),
    SINFO("sinfo", 16);

    private final String program;
    private final int outputLimitMebibytes;

    Tool(String program, int outputLimitMebibytes) {
        this.program = program;
        this.outputLimitMebibytes = outputLimitMebibytes;
    }

    /** Whether it is one of infiniband-diags, which share the options for the adapter and the M_Key. */
    boolean usesFabric() {
        return this != SQUEUE && this != SINFO;
    }

    /** The package that holds it, and the commands that install that. */
    String installation() {
        return usesFabric()
                ? "infiniband-diags: apt-get install infiniband-diags, or dnf install infiniband-diags."
                : "slurm-client: apt-get install slurm-client, or dnf install slurm.";
    }

    int outputLimitBytes() {
        return outputLimitMebibytes << 20;
    }

    @Override
    public String toString() {
        return program;
    }
}
