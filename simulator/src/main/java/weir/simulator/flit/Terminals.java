package weir.simulator.flit;

import java.util.Arrays;

/** The ends of the network. Each terminal sends one flit a cycle, packets in order, and takes in all that reaches it. */
final class Terminals {
    private final Network network;
    private final RouterModel model;
    private final PacketSource traffic;
    private final Links links;
    private final Pilot pilot;
    private final boolean injectsAtRandom;
    private final Sender[] senders;
    private final FlitPool pool = new FlitPool();
    private final Packet delivery = new Packet();
    private int sending;
    private long flitsDelivered;
    private long packetsDelivered;

    Terminals(Network network, RouterModel model, Routing routing, PacketSource traffic, Links links, Pilot pilot) {
        this.network = network;
        this.model = model;
        this.traffic = traffic;
        this.links = links;
        this.pilot = pilot;
        injectsAtRandom = routing.injectsAtRandom();
        senders = new Sender[network.terminals()];
        Arrays.setAll(senders, Sender::new);
    }

    void send(long now) {
        for (int terminal = 0; terminal < senders.length; terminal++) {
            Sender sender = senders[terminal];
            if (sender.unsent > 0 || sender.takePacket(now)) {
                sender.sendFlit(now);
            }
        }
    }

    void receive(Flit flit, long now) {
        flitsDelivered++;
        if (flit.tail) {
            packetsDelivered++;
            delivery.set(flit.destination, flit.packetFlits, flit.tag);
            delivery.hops = flit.hops;
            delivery.created = flit.created;
            traffic.delivered(delivery, now);
        } else if (flit.head && model.switching() == Switching.CIRCUIT) {
            acknowledge(links.lanes[flit.lane], now);
        }
        pool.give(flit);
    }

    /** The acknowledgement of a probe runs back along the lanes that it holds, and contends with nothing. */
    private void acknowledge(Lane last, long now) {
        Lane lane = last;
        long heard = now + lane.channel.latency + 1;
        while (lane.owner != null) {
            lane = lane.owner;
            heard += lane.channel.latency + 1;
        }
        senders[lane.channel.index - network.injection(0)].clearedAt = heard;
    }

    boolean isIdle() {
        return sending == 0 && pool.inUse() == 0;
    }

    long nextDue() {
        long next = PacketSource.NEVER;
        for (int terminal = 0; terminal < senders.length; terminal++) {
            next = Math.min(next, traffic.due(terminal));
        }
        return next;
    }

    long flitsDelivered() {
        return flitsDelivered;
    }

    long packetsDelivered() {
        return packetsDelivered;
    }

    private final class Sender {
        private final int terminal;
        private final Channel channel;
        private final Packet packet = new Packet();
        private int unsent;
        private int laneNumber;
        private boolean starved;

        /** When the body of a circuit's packet may follow its probe. */
        private long clearedAt;

        Sender(int terminal) {
            this.terminal = terminal;
            channel = links.channels[network.injection(terminal)];
        }

        boolean takePacket(long now) {
            long due = traffic.due(terminal);
            if (due > now) {
                return false;
            }
            packet.created = due;
            traffic.take(terminal, packet);
            model.checkPacket(packet.flits);
            unsent = packet.flits;
            sending++;
            return true;
        }

        void sendFlit(long now) {
            boolean head = unsent == packet.flits;
            if (!channel.isFreeBy(now) || (!head && now < clearedAt)) {
                return;
            }
            boolean hasRoom = head ? chooseLane() : links.lane(channel.index, laneNumber).credits > 0;
            setStarved(!hasRoom, now);
            if (!hasRoom) {
                return;
            }
            Flit flit = pool.take();
            flit.created = packet.created;
            flit.destination = packet.destination;
            flit.tag = packet.tag;
            flit.packetFlits = (short) packet.flits;
            flit.hops = 0;
            flit.head = head;
            flit.tail = --unsent == 0;
            if (head) {
                pilot.routeFresh(flit, network.entry(terminal));
                clearedAt = model.switching() == Switching.CIRCUIT ? PacketSource.NEVER : now;
            }
            if (flit.tail) {
                sending--;
            }
            links.send(flit, links.lane(channel.index, laneNumber), now);
        }

        private boolean chooseLane() {
            int needed = model.switching().buffersWholePackets() ? packet.flits : 1;
            if (injectsAtRandom) {
                laneNumber = pilot.random(model.lanes());
                return links.lane(channel.index, laneNumber).credits >= needed;
            }
            for (int tries = model.lanes(); tries > 0; tries--) {
                laneNumber = laneNumber + 1 < model.lanes() ? laneNumber + 1 : 0;
                if (links.lane(channel.index, laneNumber).credits >= needed) {
                    return true;
                }
            }
            return false;
        }

        private void setStarved(boolean starving, long now) {
            if (starving && !starved) {
                channel.starve(now);
            } else if (starved && !starving) {
                channel.relieve(now);
            }
            starved = starving;
        }
    }
}
