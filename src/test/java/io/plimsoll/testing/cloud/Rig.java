package io.plimsoll.testing.cloud;

import io.plimsoll.cloud.GroupRef;
import io.plimsoll.cloud.Provider;
import io.plimsoll.cloud.ProviderSettings;
import io.plimsoll.model.group.Machine;
import java.util.List;

/**
 * Controls a fake cloud: it shows what is really there, and injects faults. Its machines have 4 CPUs and 16 GiB.
 * Nothing in it changes except when it is called, or during {@link #settle}.
 */
public interface Rig extends AutoCloseable {

    /** Opens a new provider, as after a restart, with no rate limit. */
    Provider open();

    /** Adds a group of one slice that may have from 0 to 20 machines. */
    ProviderSettings addGroup(String name, int running);

    /** Returns the running machines, with the provider ids that their nodes would have. */
    List<Machine> running(String group);

    /** Counts the machines ever launched in the group, the first ones included. */
    int launched(String group);

    /** Lets launches succeed or fail, and deletions end. */
    void settle();

    /** Gives the group a new image or the like, without starting an update. Returns how to refer to the group from now on. */
    GroupRef changeDefinition(GroupRef group);

    /** Returns whether the cloud shows what its machines were launched from. */
    default boolean showsDrift() {
        return true;
    }

    /** Starts the cloud's own replacement of the group's machines. Returns false if the cloud has no such thing. */
    boolean startOwnUpdate(String group);

    /** Deletes a machine as a person or a fault would. */
    void destroy(String group, String machineId);

    /** Carries out the nth write from now, counted from 1, but never answers it. */
    void loseReplyToWrite(int nth);

    /** Returns whether the write whose answer was to be lost has come. */
    boolean lostAReply();

    void failReads(boolean failing);

    /** Returns what should have been cleaned up and was not: failed machines, ports, a target above the machines. */
    List<String> leftovers();

    @Override
    void close();
}
