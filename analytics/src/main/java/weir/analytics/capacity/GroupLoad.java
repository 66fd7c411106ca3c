package weir.analytics.capacity;

/**
 * How full a group of links was. Each link counts by the time that its figures cover, and what is unknown is NaN.
 *
 * @param links the most that the group had at one time
 * @param coverage the part of the group's link time that has a utilization
 * @param stallCoverage the part that has a stall
 * @param marked the share of packets marked for congestion, on the links that count them
 * @param saturatedLinkSeconds the sum over links of the time at or above the threshold
 * @param saturatedSeconds the time in which any link was at or above it
 */
public record GroupLoad(
        LinkGroup group,
        int links,
        double coverage,
        double meanUtilization,
        double p95Utilization,
        double peakUtilization,
        double stallCoverage,
        double meanStall,
        boolean stallEstimated,
        double marked,
        double saturatedLinkSeconds,
        double saturatedSeconds) {}
