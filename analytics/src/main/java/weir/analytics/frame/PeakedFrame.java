package weir.analytics.frame;

/** A frame, with each link's highest figures in any of the shorter frames that it is the mean of. */
public record PeakedFrame(Frame mean, Shares peakUtilization, Shares peakStall, Shares peakMarked) {
    /** A frame between two sweeps is its own peak. */
    public static PeakedFrame of(Frame frame) {
        return new PeakedFrame(frame, frame.utilization(), frame.stall(), frame.marked());
    }
}
