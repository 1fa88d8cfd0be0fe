package io.plimsoll.scheduling;

import io.plimsoll.model.cluster.Pod;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;

/** A count for each domain of one topology key. A host without the key is in no domain. */
final class DomainCounts implements Census.Tally {
    private final String topologyKey;
    private final Map<String, Integer> counts = new HashMap<>();

    /** How many domains have each count other than zero. */
    private final TreeMap<Integer, Integer> domainsByCount = new TreeMap<>();

    DomainCounts(String topologyKey) {
        this.topologyKey = topologyKey;
    }

    String topologyKey() {
        return topologyKey;
    }

    @Override
    public void count(Pod pod, Host host, int change) {
        add(host, change);
    }

    void add(Host host, int change) {
        String domain = host.facts().labels().get(topologyKey);
        if (domain == null) {
            return;
        }
        int before = counts.getOrDefault(domain, 0);
        adjust(counts, domain, change);
        if (before != 0) {
            adjust(domainsByCount, before, -1);
        }
        if (before + change != 0) {
            adjust(domainsByCount, before + change, 1);
        }
    }

    boolean covers(Host host) {
        return host.facts().labels().containsKey(topologyKey);
    }

    /** The count of the host's domain. */
    int around(Host host) {
        return counts.getOrDefault(host.facts().labels().get(topologyKey), 0);
    }

    int occupiedDomains() {
        return counts.size();
    }

    /** The lowest count among so many domains, of which the occupied ones are a part. */
    int least(int domains) {
        return counts.size() < domains || counts.isEmpty() ? 0 : domainsByCount.firstKey();
    }

    private static <K> void adjust(Map<K, Integer> map, K key, int change) {
        map.merge(key, change, (count, added) -> count + added == 0 ? null : count + added);
    }
}
