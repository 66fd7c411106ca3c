package weir.ingest.tools;

import java.util.Locale;

/** A program of infiniband-diags or of Slurm, with the most output that Weir takes from one call. */
public enum Tool {
    PERFQUERY(1),
    SMPQUERY(1),
    SMINFO(1),
    SAQUERY(1),
    IBNETDISCOVER(128),
    IBLINKINFO(256),
    SMPDUMP(1),
    /** Its tables are {@linkplain ToolRunner#read read as they come}, at any size. */
    DUMP_FTS(1),
    SQUEUE(64),
    SINFO(16);

    private final int outputLimitMebibytes;

    Tool(int outputLimitMebibytes) {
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
        return name().toLowerCase(Locale.ROOT);
    }
}
