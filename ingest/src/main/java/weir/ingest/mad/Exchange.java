package weir.ingest.mad;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weir.fabric.sweep.SourceException;

/**
 * Carries the requests of many {@link AgentPoll}s over one wire, on one thread. A visit that has begun goes before a new
 * one, so a switch's ports are read close together. Every attempt has its own transaction id, whose low byte names its
 * place in the window; a reply that comes after its attempt was given up matches nothing, and is dropped.
 */
final class Exchange {
    /** Subnet management packets travel without flow control, and switches drop them when too many come. */
    private static final int MOST_SUBNET_REQUESTS = 8;

    private static final int MOST_REDIRECTS = 2;
    private static final int PLACES = 256;
    private static final int IDLE_MILLIS = 20;
    /** The kernel reports time-outs. This much later, an attempt is given up without its word. */
    private static final long GRACE_NANOS = 100_000_000;

    private static final class Request {
        final AgentPoll visit;
        final Get get;
        int repeats;
        int redirects;
        int transaction;
        long expiresNanos;

        Request(AgentPoll visit, Get get) {
            this.visit = visit;
            this.get = get;
        }
    }

    private final MadPort wire;
    private final MadSettings settings;
    private final Throttle throttle;
    private final BooleanSupplier closed;
    private final int timeoutMillis;
    private final @Nullable Request[] window = new Request[PLACES];
    private final int[] freePlaces = IntStream.range(0, PLACES).toArray();
    private final Deque<Request> repeats = new ArrayDeque<>();
    private final Deque<Request> heldBack = new ArrayDeque<>();
    private final Deque<AgentPoll> ready = new ArrayDeque<>();
    private int inFlight;
    private int subnetRequests;
    private int serial;
    private int sent;

    Exchange(MadPort wire, MadSettings settings, Throttle throttle, BooleanSupplier closed) {
        this.wire = wire;
        this.settings = settings;
        this.throttle = throttle;
        this.closed = closed;
        timeoutMillis = (int) settings.timeout().toMillis();
    }

    /**
     * Makes the visits in their order, and returns how many requests it sent. After the deadline no visit begins, and
     * those under way only confirm what they have. After an exception the exchange cannot be used again.
     */
    int run(Iterator<AgentPoll> visits, long endNanos) throws SourceException, InterruptedException {
        wire.prepare();
        sent = 0;
        int most = throttle.inFlight();
        Request next = null;
        while (true) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            if (closed.getAsBoolean()) {
                throw new SourceException("The source has been closed.");
            }
            long now = System.nanoTime();
            if (next == null && inFlight < most) {
                next = next(visits, now - endNanos >= 0);
            }
            if (next != null && throttle.delayNanos(now) <= 0) {
                send(next, now);
                next = null;
            } else if (inFlight > 0) {
                receive(next != null ? 1 : IDLE_MILLIS);
            } else if (next != null) {
                LockSupport.parkNanos(throttle.delayNanos(now));
            } else {
                return sent;
            }
        }
    }

    private @Nullable Request next(Iterator<AgentPoll> visits, boolean overdue) {
        if (!repeats.isEmpty()) {
            return repeats.remove();
        }
        while (true) {
            if (!heldBack.isEmpty() && subnetRequests < MOST_SUBNET_REQUESTS) {
                subnetRequests++;
                return heldBack.remove();
            }
            if (ready.isEmpty()) {
                if (overdue || heldBack.size() >= settings.inFlight() || !visits.hasNext()) {
                    return null;
                }
                ready.add(visits.next());
            }
            AgentPoll visit = ready.getFirst();
            Get get = visit.next(settings.inFlightPerNode(), overdue);
            if (get == null) {
                ready.removeFirst();
            } else if (get.attribute().isSubnetManagement()) {
                heldBack.add(new Request(visit, get));
            } else {
                return new Request(visit, get);
            }
        }
    }

    private void send(Request request, long now) throws SourceException {
        int place = freePlaces[inFlight++];
        window[place] = request;
        request.transaction = ++serial * PLACES + place;
        request.expiresNanos = now + TimeUnit.MILLISECONDS.toNanos(timeoutMillis) + GRACE_NANOS;
        throttle.spend(now);
        sent++;
        wire.send(request.get, request.visit.address(request.get), request.transaction, timeoutMillis);
    }

    private void receive(int waitMillis) throws SourceException {
        MadPort.Arrival arrival = wire.receive(waitMillis);
        if (arrival == MadPort.Arrival.NOTHING) {
            // Only now: after a pause of this process, replies that are waiting must not count as lost.
            expire();
            return;
        }
        ByteBuffer packet = wire.packet();
        int transaction = packet.getInt(MadOffsets.TRANSACTION);
        Request request = window[transaction & (PLACES - 1)];
        if (request == null || request.transaction != transaction) {
            return;
        }
        if (arrival == MadPort.Arrival.TIMED_OUT) {
            release(request);
            lost(request);
        } else if (MadOffsets.u8(packet, MadOffsets.METHOD) == MadOffsets.METHOD_GET_RESPONSE) {
            release(request);
            replied(request, packet);
        }
    }

    private void replied(Request request, ByteBuffer reply) {
        int status = MadOffsets.u16(reply, MadOffsets.STATUS);
        if ((status & MadOffsets.STATUS_BUSY) != 0) {
            lost(request);
        } else if (status == MadOffsets.STATUS_REDIRECT
                && !request.get.attribute().isSubnetManagement()) {
            Optional<Address> target = Address.redirectedBy(reply);
            if (target.isPresent() && request.redirects++ < MOST_REDIRECTS) {
                request.visit.redirect(target.get());
                repeats.add(request);
            } else {
                finish(request).refused(request.get, "a redirect that cannot be followed");
            }
        } else if (status != 0) {
            finish(request).refused(request.get, "status 0x" + Integer.toHexString(status));
        } else if (request.get.isAnsweredBy(reply)) {
            finish(request).answered(request.get, reply);
        } else {
            finish(request).refused(request.get, "a reply to another question");
        }
    }

    private void expire() {
        long now = System.nanoTime();
        for (Request request : window) {
            if (request != null && now - request.expiresNanos >= 0) {
                release(request);
                lost(request);
            }
        }
    }

    private void lost(Request request) {
        if (request.visit.lostAttempt(request.get) && request.repeats++ < settings.retries()) {
            repeats.add(request);
        } else {
            finish(request).timedOut(request.get);
        }
    }

    private void release(Request request) {
        int place = request.transaction & (PLACES - 1);
        window[place] = null;
        freePlaces[--inFlight] = place;
    }

    private AgentPoll finish(Request request) {
        if (request.get.attribute().isSubnetManagement()) {
            subnetRequests--;
        }
        ready.addFirst(request.visit);
        return request.visit;
    }
}
