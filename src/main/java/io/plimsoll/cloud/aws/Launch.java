package io.plimsoll.cloud.aws;

import java.util.List;
import java.util.Map;

/** What a group launches. */
record Launch(Recipe recipe, Ami image, List<MachineType> types) {
    static final Launch UNKNOWN =
            new Launch(new Recipe("", null, "", Map.of(), false, KubeletFlags.NONE), Ami.UNKNOWN, List.of());
}
