package weir.server.limits;

import weir.monitor.replay.TraceInbox;

/** The most that a request may send. */
record BodySize(long bytes, String refusal) {
    static final BodySize JSON = new BodySize(1 << 20, "The request is larger than 1 MiB.");
    static final BodySize UPLOAD = new BodySize(TraceInbox.MAX_BYTES, TraceInbox.tooLarge("The upload"));
}
