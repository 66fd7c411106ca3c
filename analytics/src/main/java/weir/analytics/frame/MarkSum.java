package weir.analytics.frame;

/** One of a port's {@link Marks} over a rollup. It adds packets, not shares, as {@link Period} does. */
final class MarkSum {
    private final Rolling.Sum marks = new Rolling.Sum();
    private double packets;
    private boolean estimated;

    void add(Shares shares, int link) {
        if (shares.isKnown(link)) {
            marks.add(shares.asCounted(link) * shares.weight(link), shares.seconds(link), shares.asCounted(link));
            packets += shares.weight(link);
            estimated |= shares.isEstimated(link);
        } else {
            marks.lack(shares.gap(link).orElseThrow());
        }
    }

    void add(RolledBlock block, int figure, int row) {
        marks.add(block, RolledBlock.marks(figure), row);
        packets += block.packets(figure, row);
        estimated |= block.isEstimated(figure, row);
    }

    void writeTo(RolledBlock block, int figure, int row) {
        marks.writeTo(block, RolledBlock.marks(figure), row);
        block.setPackets(figure, row, packets, estimated);
    }
}
