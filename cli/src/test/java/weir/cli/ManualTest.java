package weir.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The README and the pages under docs/. */
class ManualTest {
    private static final Path README = Path.of("../README.md");
    private static final Path DOCS = Path.of("../docs");

    private static final Pattern CODE_BLOCK = Pattern.compile("(?ms)^```.*?^```");
    private static final Pattern LOCAL_LINK = Pattern.compile("\\]\\((?!https?:)([^)\\s]+)\\)");
    private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.+)$");

    private static List<Path> pages() throws IOException {
        try (Stream<Path> files = Files.list(DOCS)) {
            return files.filter(file -> file.toString().endsWith(".md"))
                    .sorted()
                    .toList();
        }
    }

    static Stream<Path> readmeAndPages() throws IOException {
        return Stream.concat(Stream.of(README), pages().stream());
    }

    @ParameterizedTest
    @MethodSource("readmeAndPages")
    void everyLinkLeadsToItsFileAndHeading(Path page) throws IOException {
        for (String link : find(LOCAL_LINK, page)) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            assertThat(target).as("%s in %s", link, page).exists();
            if (parts.length == 2) {
                assertThat(anchors(target)).as("%s in %s", link, page).contains(parts[1]);
            }
        }
    }

    @Test
    void theReadmeLinksEveryPage() throws IOException {
        assertThat(find(LOCAL_LINK, README))
                .containsAll(pages().stream()
                        .map(page -> "docs/" + page.getFileName())
                        .toList());
    }

    @Test
    void everyCommandIsListed() throws IOException {
        String listed = Files.readString(DOCS.resolve("commands.md"));
        assertThat(HelpTest.commands().skip(1).map(command -> command.substring("weir ".length())))
                .isNotEmpty()
                .allSatisfy(command -> assertThat(listed).containsPattern("`" + command + "[ `]"));
    }

    /** The anchors that GitHub gives a page's headings. */
    private static List<String> anchors(Path page) throws IOException {
        return find(HEADING, page).stream()
                .map(heading -> heading.toLowerCase(Locale.ROOT)
                        .replaceAll("(?U)[^\\w -]", "")
                        .replace(' ', '-'))
                .toList();
    }

    /** The first group of each match outside the page's code blocks. */
    private static List<String> find(Pattern pattern, Path page) throws IOException {
        String prose = CODE_BLOCK.matcher(Files.readString(page)).replaceAll("");
        return pattern.matcher(prose).results().map(match -> match.group(1)).toList();
    }
}
