package weir.server.limits;

import weir.monitor.replay.Uploads;

/** The most that a request may send. */
record BodySize(long bytes, String refusal) {
    static final BodySize JSON = new BodySize(1 << 20, "The request is larger than 1 MiB.");
    static final BodySize UPLOAD = new BodySize(Uploads.MAX_BYTES, Uploads.tooLarge("The upload"));
}
