package weir.formats.reader;

import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.Function;
import weir.formats.draft.Draft;

/** A text format made of its parts, so that a reader is one class: its {@link Section}. */
public record LineFormat(
        String name,
        BiPredicate<String, Place> starts,
        Function<Place, TextFormat.Section> sections,
        Consumer<Draft> finisher)
        implements TextFormat {
    public LineFormat(String name, BiPredicate<String, Place> starts, Function<Place, TextFormat.Section> sections) {
        this(name, starts, sections, draft -> {});
    }

    @Override
    public boolean startsAt(String line, Place place) {
        return starts.test(line, place);
    }

    @Override
    public Section open(Place place) {
        return sections.apply(place);
    }

    @Override
    public void finish(Draft draft) {
        finisher.accept(draft);
    }
}
