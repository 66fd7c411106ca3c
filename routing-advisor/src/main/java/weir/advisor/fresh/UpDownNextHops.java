package weir.advisor.fresh;

import java.util.Arrays;
import weir.fabric.topology.Topology;

/**
 * For one target switch at a time, the links by which each switch may go towards it: the shortest ways that go up and
 * then down. A switch that can go straight down always does, so any mix of choices gives routes that never rise again.
 * Aiming at a new target takes time linear in the number of links.
 */
final class UpDownNextHops {
    private static final int FAR = Integer.MAX_VALUE / 2;

    private final Tree tree;
    private final int[] hops;
    private final int[] first;
    private final int[] end;
    private final int[] links;
    private final int[] nearestFirst;
    private int linkCount;
    private int reached;
    private int target = Topology.ABSENT;

    UpDownNextHops(Tree tree) {
        this.tree = tree;
        hops = new int[tree.size()];
        first = new int[tree.size()];
        end = new int[tree.size()];
        nearestFirst = new int[tree.size()];
        links = new int[tree.linkCount()];
    }

    void aimAt(int switchNumber) {
        if (switchNumber == target) {
            return;
        }
        target = switchNumber;
        Arrays.fill(hops, FAR);
        hops[target] = 0;
        nearestFirst[0] = target;
        reached = 1;
        linkCount = 0;
        for (int at = target + 1; at < tree.size(); at++) {
            keepShortest(at, tree.down(at));
        }
        for (int at = tree.size() - 1; at >= 0; at--) {
            if (hops[at] == FAR) {
                keepShortest(at, tree.up(at));
            }
        }
    }

    private void keepShortest(int at, int[] candidates) {
        int least = FAR;
        first[at] = linkCount;
        for (int link : candidates) {
            int beyond = hops[tree.to(link)];
            if (beyond < least) {
                least = beyond;
                linkCount = first[at];
            }
            if (beyond == least && beyond < FAR) {
                links[linkCount++] = link;
            }
        }
        end[at] = linkCount;
        if (least < FAR) {
            hops[at] = least + 1;
            nearestFirst[reached++] = at;
        }
    }

    boolean leadFrom(int at) {
        return hops[at] < FAR;
    }

    /** How many switches have a way, the target included. */
    int reached() {
        return reached;
    }

    /** The switches with a way: the target first, and each after all that it may send to. */
    int inOrder(int place) {
        return nearestFirst[place];
    }

    int choiceCount(int at) {
        return end[at] - first[at];
    }

    int choice(int at, int choice) {
        return links[first[at] + choice];
    }
}
