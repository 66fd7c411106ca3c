package weir.simulator.flit;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds a deadlock even while the rest of the network runs on. It takes the lanes in which nothing has moved since the
 * last look, and strikes out each that waits for a lane not among them. What remains waits only for itself, and
 * following the waits leads round a cycle. Linear in the lanes and their waits.
 */
record Deadlocks(Network network, RouterModel model, Links links) {

    /** Cycles between looks: longer than any flit or credit can be on its way, so that none is mistaken for absent. */
    long period() {
        double longest = 0;
        for (Channel channel : links.channels) {
            double queued = (double) model.lanes() * model.bufferFlits() / network.rate(channel.index);
            longest = Math.max(longest, queued + channel.latency + model.routerDelay());
        }
        return 2 * (long) longest + 64;
    }

    /** @throws DeadlockException if some packets can never move again */
    void look(long now) {
        Map<Lane, List<Lane>> stuck = new LinkedHashMap<>();
        for (Lane lane : links.lanes) {
            List<Lane> awaited = lane.moved ? List.of() : awaitedBy(lane);
            if (!awaited.isEmpty()) {
                stuck.put(lane, awaited);
            }
            lane.moved = false;
        }
        strikeOutLive(stuck);
        if (!stuck.isEmpty()) {
            throw new DeadlockException(now, cycle(stuck));
        }
    }

    /** The lanes of which any one, by moving, could let this one move. None if it is free to, or has nothing to move. */
    private List<Lane> awaitedBy(Lane lane) {
        Lane onward = lane.onward;
        if (onward != null) {
            boolean awaitsAcknowledgement = lane.count == 0 && model.switching() == Switching.CIRCUIT;
            return onward.ownerStarved || awaitsAcknowledgement ? List.of(onward) : List.of();
        }
        if (!lane.engaged) {
            return List.of();
        }
        long hop = lane.front().hop;
        List<Lane> owners = new ArrayList<>();
        for (int i = 0; i < Hop.laneCount(hop); i++) {
            Lane owner = links.lane(Hop.channel(hop), Hop.firstLane(hop) + i).owner;
            if (owner == null) {
                return List.of();
            }
            owners.add(owner);
        }
        return owners;
    }

    private static void strikeOutLive(Map<Lane, List<Lane>> stuck) {
        Map<Lane, List<Lane>> waiters = new HashMap<>();
        stuck.forEach((lane, awaited) -> awaited.forEach(other ->
                waiters.computeIfAbsent(other, key -> new ArrayList<>()).add(lane)));
        Deque<Lane> live = waiters.keySet().stream()
                .filter(lane -> !stuck.containsKey(lane))
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!live.isEmpty()) {
            for (Lane waiter : waiters.getOrDefault(live.pop(), List.of())) {
                if (stuck.remove(waiter) != null) {
                    live.push(waiter);
                }
            }
        }
    }

    /** A head that waits for a lane stands beside that lane's owner, so the way goes on in the lane itself. */
    private List<DeadlockException.Wait> cycle(Map<Lane, List<Lane>> stuck) {
        List<Lane> way = new ArrayList<>();
        Set<Lane> seen = new HashSet<>();
        Lane lane = stuck.keySet().iterator().next();
        while (seen.add(lane)) {
            way.add(lane);
            Lane holder = lane.onward != null
                    ? lane
                    : Objects.requireNonNull(stuck.get(lane)).get(0);
            lane = holder.onward();
        }
        return way.subList(way.indexOf(lane), way.size()).stream()
                .map(each -> new DeadlockException.Wait(
                        each.channel.index,
                        each.index % model.lanes(),
                        network.source(each.channel.index),
                        network.target(each.channel.index)))
                .toList();
    }
}
