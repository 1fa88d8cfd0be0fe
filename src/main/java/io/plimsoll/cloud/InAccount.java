package io.plimsoll.cloud;

import org.jspecify.annotations.Nullable;

/** Something that is found through a registered cloud account. */
public interface InAccount {

    /** The account's name. Null only in a body that has yet to be refused. */
    @Nullable
    String account();

    /** The kind of account that it needs. */
    Class<? extends AccountSettings> cloud();

    /** Tells it from the other things of its kind in the account. It cannot be changed in place; other fields can. */
    String key();

    /** Checks the fields other than the account. */
    void check(Faults faults);
}
