package weir.analytics.demand;

import weir.fabric.routing.Forwarding;

/** Flows that a group may have, and what they would put on the links. */
record Guess(CollectivePattern pattern, Flows flows, Footprint footprint) {
    Guess(CollectivePattern pattern, Flows flows, Forwarding routes) {
        this(pattern, flows, flows.footprint(routes));
    }
}
