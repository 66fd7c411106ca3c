package weir.formats.sheets;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The kinds of sheet, in the order in which headings are tried: a plan has a source and a rate as demand does. */
enum SheetKind {
    MESSAGES("message trace", "time", "source", "destination", "bytes"),
    PLAN("cabling plan", "b port", "a port", "b name", "a name"),
    DEMAND("demand sheet", "source", "destination", "gbps"),
    ROLES("roles sheet", "pattern", "role"),
    HOST_MAP("host map", "guid", "host");

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    private final List<String> required;

    SheetKind(String title, String... required) {
        this.required = List.of(required);
        this.title = title;
    }

    String title() {
        return title;
    }

    /** The one heading that would make these cells the headings of such a sheet. */
    Optional<String> lackedBy(List<String> cells) {
        return required.stream()
                .filter(heading -> under(new Headings(Stream.concat(cells.stream(), Stream.of(heading))
                                .toList()))
                        .isPresent())
                .findFirst();
    }

    /** The sheet of this kind that has these headings. */
    Optional<Sheet> under(Headings headings) {
        return switch (this) {
            case MESSAGES -> MessageSheet.under(headings);
            case PLAN -> PlanSheet.under(headings);
            case DEMAND -> DemandSheet.under(headings);
            case ROLES -> RolesSheet.under(headings);
            case HOST_MAP -> HostMapSheet.under(headings);
        };
    }
}
