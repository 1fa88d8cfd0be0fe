package io.plimsoll.planning.template;

import io.plimsoll.model.group.GroupSettings;
import io.plimsoll.model.group.NodeTemplate;
import io.plimsoll.model.group.Slice;
import io.plimsoll.model.memory.SliceMemory;
import java.util.Map;

/** What is known of a slice that says how its next node will look. */
public interface TemplateSource {
    GroupSettings settings();

    Slice listed();

    SliceMemory memory();

    /** Returns what the cloud and the group's registration say of its nodes, without anything that was learnt. */
    NodeTemplate declared();

    /** Returns the largest volume that a recently bought node has published room for, by storage class. */
    Map<String, Long> largestPublishedVolumes();

    /** Names the slice in a sentence. A group's only slice goes by the group's name. */
    String displayName();

    /** Returns the price by which a node of the slice that looks like this competes with those of other slices. */
    Price rankingPrice(NodeTemplate template);
}
