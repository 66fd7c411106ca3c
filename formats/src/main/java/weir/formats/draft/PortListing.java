package weir.formats.draft;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weir.fabric.topology.LinkRate;
import weir.fabric.topology.LinkState;

/** One command's list of ports. Its lines wait for the last file, since any file may say whose ports they are. */
public final class PortListing {
    /**
     * What a line says of its link.
     *
     * @param state of the near port; null if the format does not say
     */
    public record Link(
            LinkRate rate, LinkRate couldBe, @Nullable LinkState state) {
        public static final Link UNKNOWN = new Link(LinkRate.UNKNOWN, LinkRate.UNKNOWN, null);
    }

    /** @param far null for a port with nothing attached */
    record Line(
            PortListing listing,
            int number,
            ListedPort near,
            @Nullable ListedPort far,
            Link link) {
        Stream<ListedPort> ends() {
            return far == null ? Stream.of(near) : Stream.of(near, far);
        }

        void warn(String message) {
            listing.warnAt.accept(number, message);
        }
    }

    final List<Line> lines = new ArrayList<>();
    private final BiConsumer<Integer, String> warnAt;
    private final Room room;
    private boolean listsBothEnds;

    PortListing(BiConsumer<Integer, String> warnAt, Room room) {
        this.room = room;
        this.warnAt = warnAt;
    }

    public void emptyPort(int line, ListedPort port, Link link) {
        room.take(Room.Item.ROW);
        lines.add(new Line(this, line, port, null, link));
    }

    public void cable(int line, ListedPort near, ListedPort far, Link link) {
        room.take(Room.Item.CABLE);
        lines.add(new Line(this, line, near, far, link));
    }

    /** For a format that lists each cable from both ends: warns if some lack one. */
    public void expectBothEnds() {
        listsBothEnds = true;
    }

    void warnIfCut() {
        if (!listsBothEnds) {
            return;
        }
        Set<ListedPort.Address> listed = new HashSet<>();
        lines.forEach(line -> listed.add(line.near().address()));
        List<Line> single = lines.stream()
                .filter(line ->
                        line.far() != null && !listed.contains(line.far().address()))
                .toList();
        if (!single.isEmpty()) {
            lines.get(lines.size() - 1)
                    .warn("the listing seems cut or filtered: " + single.size()
                            + " cables are listed from one end only, such as the one on line "
                            + single.get(0).number());
        }
    }
}
