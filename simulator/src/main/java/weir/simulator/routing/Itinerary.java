package weir.simulator.routing;

/** What a packet under {@link Detouring} remembers, packed in an int. */
final class Itinerary {
    /** The packet took one minimal hop, and may yet turn aside. */
    static final int TENTATIVE = 1;

    /** It is on its way to its intermediate router. */
    static final int OUTWARD = 2;

    /** It is on a minimal path to its destination. */
    static final int HOMEWARD = 3;

    static final int MAX_VARIANTS = 32;
    static final int MAX_ROUTERS = 1 << 15;

    private static final int MARK = 2;
    private static final int OUTWARD_VARIANT = 7;
    private static final int HOMEWARD_VARIANT = 12;
    private static final int VIA = 17;

    private Itinerary() {}

    /** At the start of a leg. */
    static int of(int leg, int via, int outwardVariant, int homewardVariant) {
        return via << VIA | homewardVariant << HOMEWARD_VARIANT | outwardVariant << OUTWARD_VARIANT | leg;
    }

    static int withMark(int itinerary, int mark) {
        return (itinerary & ~(MinimalPaths.MAX_MARK << MARK)) | mark << MARK;
    }

    static int leg(int itinerary) {
        return itinerary & 3;
    }

    static int mark(int itinerary) {
        return itinerary >> MARK & MinimalPaths.MAX_MARK;
    }

    static int outwardVariant(int itinerary) {
        return itinerary >> OUTWARD_VARIANT & (MAX_VARIANTS - 1);
    }

    static int homewardVariant(int itinerary) {
        return itinerary >> HOMEWARD_VARIANT & (MAX_VARIANTS - 1);
    }

    static int via(int itinerary) {
        return itinerary >>> VIA;
    }
}
