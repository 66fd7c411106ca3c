package weir.simulator.flit;

import org.jspecify.annotations.Nullable;

/**
 * An input-queued router. In each step it allocates lanes to heads and the switch to flits, both with one pass of a
 * separable, input-first, round-robin allocator. Each takes a step, and so does the crossing.
 *
 * <p>Only lanes that could move are looked at. One that lacks a lane or a credit is parked at what it lacks, and is
 * engaged again when that comes, so a cycle costs in proportion to what happens in it.
 */
final class Router {
    private final RouterModel model;
    private final LaneList wantLane = new LaneList();
    private final LaneList wantSwitch = new LaneList();

    /** The router's number in its network. */
    final int index;

    Router(int index, RouterModel model) {
        this.index = index;
        this.model = model;
    }

    /** Puts an input lane on the list for what its front flit needs next, if anything. */
    void engage(Lane in) {
        in.engaged = in.count > 0 && !awaitsTail(in);
        if (in.engaged) {
            (in.onward == null ? wantLane : wantSwitch).add(in);
        }
    }

    private boolean awaitsTail(Lane in) {
        return model.switching() == Switching.STORE_AND_FORWARD
                && in.onward == null
                && in.count < in.front().packetFlits;
    }

    void cycle(long now, Links links, Pilot pilot) {
        for (int step = 1; step <= model.speedup() && wantLane.size() + wantSwitch.size() > 0; step++) {
            int holdingLanes = wantSwitch.size();
            allocateLanes(links);
            if (holdingLanes > 0) {
                bidForSwitch(holdingLanes, now, links);
                cross(now, step == model.speedup() ? now + 1 : now, links, pilot);
            }
        }
    }

    private void allocateLanes(Links links) {
        for (int i = 0, heads = wantLane.restart(); i < heads; i++) {
            Lane in = wantLane.get(i);
            long hop = in.front().hop;
            Lane out = unownedLane(hop, in.onwardTurn, links);
            if (out == null) {
                Channel channel = links.channels[Hop.channel(hop)];
                in.nextWaiting = channel.firstWaiting;
                channel.firstWaiting = in;
                continue;
            }
            if (in.precedes(out.bidder, out.bidderTurn)) {
                out.bidder = in;
            }
            in.onward = out;
            wantLane.add(in);
        }
        for (int i = 0, bids = wantLane.restart(); i < bids; i++) {
            Lane in = wantLane.get(i);
            Lane out = in.onward();
            if (out.bidder == in) {
                out.bidder = null;
                out.owner = in;
                out.bidderTurn = in.index + 1;
                in.onwardTurn = out.index + 1;
                wantSwitch.add(in);
            } else {
                in.onward = null;
                wantLane.add(in);
            }
        }
    }

    private @Nullable Lane unownedLane(long hop, int turn, Links links) {
        int first = Hop.channel(hop) * model.lanes() + Hop.firstLane(hop);
        int end = first + Hop.laneCount(hop);
        int index = turn > first && turn < end ? turn : first;
        for (int tries = end - first; tries > 0; tries--) {
            Lane lane = links.lanes[index];
            if (lane.owner == null) {
                return lane;
            }
            index = index + 1 < end ? index + 1 : first;
        }
        return null;
    }

    /** Only the first {@code bidders} take part: the others were given their lanes in this very step. */
    private void bidForSwitch(int bidders, long now, Links links) {
        for (int i = 0, listed = wantSwitch.restart(); i < listed; i++) {
            Lane in = wantSwitch.get(i);
            if (i < bidders) {
                Lane out = in.onward();
                if (out.credits < links.creditsFor(in.front())) {
                    out.ownerStarved = true;
                    out.channel.starve(now);
                    continue;
                }
                Channel input = in.channel;
                if (links.accepts(out.channel, now) && in.precedes(input.inputBidder, input.inputTurn)) {
                    input.inputBidder = in;
                }
            }
            wantSwitch.add(in);
        }
        for (int i = 0; i < wantSwitch.size(); i++) {
            Lane in = wantSwitch.get(i);
            if (in.channel.inputBidder == in) {
                in.channel.inputBidder = null;
                Channel output = in.onward().channel;
                if (in.precedes(output.outputBidder, output.outputTurn)) {
                    output.outputBidder = in;
                }
            }
        }
    }

    private void cross(long now, long ready, Links links, Pilot pilot) {
        for (int i = 0, listed = wantSwitch.restart(); i < listed; i++) {
            Lane in = wantSwitch.get(i);
            Lane out = in.onward();
            Channel output = out.channel;
            if (output.outputBidder != in) {
                wantSwitch.add(in);
                continue;
            }
            output.outputBidder = null;
            output.outputTurn = (in.channel.index + 1) * model.lanes();
            in.channel.inputTurn = in.index + 1;

            Flit flit = in.pop();
            links.free(in, now);
            links.send(flit, out, ready);
            if (output.target != null) {
                flit.hops++;
                if (flit.head) {
                    pilot.routeOnward(flit, output.target.index);
                }
            }
            if (flit.tail) {
                release(in, out);
            }
            engage(in);
        }
    }

    private void release(Lane in, Lane out) {
        in.onward = null;
        out.owner = null;
        for (Lane waiting = out.channel.firstWaiting; waiting != null; waiting = waiting.nextWaiting) {
            wantLane.add(waiting);
        }
        out.channel.firstWaiting = null;
    }
}
