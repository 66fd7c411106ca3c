package weir.formats.sheets;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import weir.formats.reader.Format;
import weir.formats.reader.Place;
import weir.formats.reader.TextFormat;

/** The formats of the sheets. They share one search for headings, so that a line is split only once. */
public final class SheetFormats {
    private SheetFormats() {}

    public static List<Format> all() {
        HeadingSearch search = new HeadingSearch();
        return Arrays.stream(SheetKind.values())
                .<Format>map(kind -> new SheetFormat(kind, search))
                .toList();
    }

    private record SheetFormat(SheetKind kind, HeadingSearch search) implements TextFormat {
        @Override
        public String name() {
            return kind.title();
        }

        @Override
        public boolean startsAt(String line, Place place) {
            return search.endingAt(line, place)
                    .filter(layout -> layout.kind() == kind)
                    .isPresent();
        }

        @Override
        public Optional<String> nearMiss(Place place) {
            return search.missingColumn(kind, place);
        }

        @Override
        public Section open(Place place) {
            return new SheetSection(search.found(), place);
        }
    }
}
