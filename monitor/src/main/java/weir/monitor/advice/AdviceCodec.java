package weir.monitor.advice;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import weir.advisor.LinkLoads;
import weir.advisor.Score;
import weir.advisor.check.Safety;
import weir.advisor.check.Transition;
import weir.advisor.routes.RouteAdvice;
import weir.fabric.FabricId;
import weir.fabric.routing.ForwardingTables;
import weir.fabric.topology.Topology;
import weir.formats.envelope.DocumentCodec;
import weir.formats.envelope.EnvelopeException;
import weir.store.AdviceTable;
import weir.store.Store;

/** Turns advice into the documents that the database holds, and back. */
final class AdviceCodec {
    private static final ObjectMapper JSON =
            new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);

    private final AdviceTable table;

    /** A {@link RouteAdvice} without its tables. The earliest that were stored have no loads. */
    record Details(
            RouteAdvice.Outcome outcome,
            RouteAdvice.Basis basis,
            long changedEntries,
            List<RouteAdvice.Change> changes,
            @Nullable Score before,
            Score after,
            Safety safety,
            @Nullable Transition transition,
            List<String> notes,
            @Nullable LinkLoads loads) {
        static Details of(RouteAdvice advice) {
            return new Details(
                    advice.outcome(),
                    advice.basis(),
                    advice.changedEntries(),
                    advice.changes(),
                    advice.before(),
                    advice.after(),
                    advice.safety(),
                    advice.transition(),
                    advice.notes(),
                    advice.loads());
        }

        RouteAdvice with(ForwardingTables tables, ForwardingTables previous, Topology topology) {
            return new RouteAdvice(
                    outcome,
                    basis,
                    tables,
                    previous,
                    changedEntries,
                    changes,
                    before,
                    after,
                    safety,
                    transition,
                    notes,
                    loads != null ? loads : new LinkLoads(null, Collections.nCopies(topology.linkCount(), Float.NaN)));
        }
    }

    AdviceCodec(Store store) {
        table = new AdviceTable(store);
    }

    long add(FabricId fabric, Advice advice) {
        return table.add(fabric, write(advice));
    }

    /** All or none, so that two are never approved. */
    void update(FabricId fabric, Map<Long, Advice> changed) {
        table.update(changed.entrySet().stream()
                .map(piece -> new AdviceTable.Story(fabric, piece.getKey(), write(piece.getValue())))
                .toList());
    }

    void attach(FabricId fabric, long number, Proposal proposal) {
        table.attach(
                fabric,
                number,
                new AdviceTable.Content(
                        write(Details.of(proposal.advice())),
                        DocumentCodec.encode(proposal.topology()),
                        DocumentCodec.encode(proposal.advice().tables()),
                        DocumentCodec.encode(proposal.advice().previous())));
    }

    void delete(FabricId fabric, long number) {
        table.delete(fabric, number);
    }

    /** Each fabric's advice by number. */
    Map<FabricId, Map<Long, Advice>> all() {
        Map<FabricId, Map<Long, Advice>> all = new HashMap<>();
        for (AdviceTable.Story story : table.stories()) {
            all.computeIfAbsent(story.fabric(), fabric -> new HashMap<>())
                    .put(story.number(), read(story.json(), Advice.class));
        }
        return all;
    }

    Optional<Proposal> proposal(FabricId fabric, long number) {
        return table.content(fabric, number).map(content -> {
            try {
                Topology topology = DocumentCodec.decodeTopology(content.topology());
                ForwardingTables previous = DocumentCodec.decodeTables(content.previousTables());
                return new Proposal(
                        read(content.details(), Details.class)
                                .with(DocumentCodec.decodeTables(content.advisedTables()), previous, topology),
                        topology);
            } catch (EnvelopeException e) {
                throw new IllegalStateException("Advice " + number + " of " + fabric + ": " + e.getMessage(), e);
            }
        });
    }

    private static String write(Object document) {
        try {
            return JSON.writeValueAsString(document);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    private static <T> T read(String json, Class<T> type) {
        try {
            return JSON.readValue(json, type);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException("Stored advice is damaged: " + e.getOriginalMessage(), e);
        }
    }
}
